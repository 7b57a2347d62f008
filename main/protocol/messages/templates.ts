/**
 * Translates a finished English message by the template that it fits, as gettext does by its message ID. Results store
 * only the English, so this is also how one from an earlier release gets its names and numbers into another language.
 *
 * `{0}` carries its text over as it is. `{0*}` has it translated in turn, where that is possible.
 */
export type Templates = Record<string, string>;

const PLACEHOLDER = /\{\d\*?\}/g;
/** Phrases within phrases. A message that quotes someone else's could otherwise go on for ever. */
const DEEPEST = 8;

/** What stands in the template's placeholders, if the text fits it. */
function valuesIn(text: string, template: string): string[] | undefined {
  const [first, ...others] = template.split(PLACEHOLDER);
  const last = others.pop();
  if (last === undefined) return text === template ? [] : undefined;
  if (!text.startsWith(first) || !text.endsWith(last)) return undefined;
  const values = [];
  let rest = text.slice(first.length, text.length - last.length);
  for (const part of others) {
    const at = rest.indexOf(part);
    if (at < 0) return undefined;
    values.push(rest.slice(0, at));
    rest = rest.slice(at + part.length);
  }
  return [...values, rest];
}

/** By the first template that fits. `phrases` fit only inside another. */
export function translate(
  text: string,
  sentences: Templates,
  phrases: Templates,
  depth: number = 0,
): string | undefined {
  for (const [english, translation] of Object.entries(depth > 0 ? { ...phrases, ...sentences } : sentences)) {
    const values = valuesIn(text, english);
    if (!values) continue;
    return translation.replace(/\{(\d)\}/g, (_placeholder, place: string) => {
      const value = values[Number(place)];
      const isPhrase = english.includes(`{${place}*}`) && depth < DEEPEST;
      return (isPhrase ? translate(value, sentences, phrases, depth + 1) : undefined) ?? value;
    });
  }
  return undefined;
}
