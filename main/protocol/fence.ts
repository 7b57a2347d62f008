/** Keeps text from images, file names and models from passing for ours or the agent client's. */

const RESERVED_TAGS = ['external_content', 'agent_status', 'system-reminder'];
/** What a reader's eye passes over, and what OCR may put between the letters of a tag. */
const PADDING = /[\s\p{Cf}\p{M}_\\/-]/gu;
const TAG_LOOKAHEAD = 200;
const TAG_LETTERS = RESERVED_TAGS.map((tag) => tag.replace(PADDING, ''));
/** Most brackets need no closer look: what follows is ASCII that neither pads nor starts a reserved tag. */
const BRACKET = /[<＜﹤](?![ \n/]{0,4}[!-,.0-@B-DF-RT-Zb-df-rt-z])/g;

/** Control characters could drive the terminal that shows the text, and tag characters hide words from people. */
const UNPRINTABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u{e0000}-\u{e007f}]/gu;

export function printable(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(UNPRINTABLE, '\ufffd');
}

/** JSON escapes only the first 32 control characters by itself. */
const UNPRINTABLE_IN_JSON = /[\x7f-\x9f]|\udb40[\udc00-\udc7f]/g;

export function printableJson(value: unknown, indent?: number): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, null, indent).replace(UNPRINTABLE_IN_JSON, (character) =>
    character.split('').map(escape).join(''),
  );
}

/** Escapes the bracket of a reserved tag, however it is spelt, and leaves all other markup as it is. */
export function defuse(text: string): string {
  return printable(text).replace(BRACKET, (bracket: string, at: number, whole: string) => {
    const following = whole
      .slice(at + 1, at + TAG_LOOKAHEAD)
      .normalize('NFKD')
      .toLowerCase()
      .replace(PADDING, '');
    const paddedOutOfSight = following.length < 20 && at + TAG_LOOKAHEAD < whole.length && /^[a-z]*$/.test(following);
    const opensTag = TAG_LETTERS.some(
      (tag) => following.startsWith(tag) || (paddedOutOfSight && tag.startsWith(following)),
    );
    return opensTag ? '&lt;' : bracket;
  });
}

/** For text that has to stay on the line that we put it on. */
export function oneLine(text: string): string {
  return defuse(text.replace(/[\r\n\u2028\u2029]+/g, ' '));
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '"': '&quot;', '<': '&lt;', '>': '&gt;' };

export function escapeMarkup(text: string): string {
  return text.replace(/[&"<>]/g, (character) => ENTITIES[character]);
}

export function fence(source: string, text: string): string {
  const attribute = oneLine(escapeMarkup(source));
  return `<external_content source="${attribute}" trust="untrusted">\n${defuse(text)}\n</external_content>`;
}

export function statusBlock(lines: string[]): string {
  return `<agent_status>\n${lines.map(oneLine).join('\n')}\n</agent_status>`;
}
