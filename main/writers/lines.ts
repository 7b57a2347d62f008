/** Writes lines of the model as text, and keeps the places of their doubtful words in it. */
import { jointAfter } from '../page/characters.ts';
import { leadAsShown, leadUnwrapped, type Line, type LineWord, type Tick } from '../page/text.ts';
import type { Doubt } from '../protocol/page-result.ts';

export interface Written {
  text: string;
  doubtful: Doubt[];
}

const TICKS: Record<Tick, string> = { checked: '[x] ', unchecked: '[ ] ', chosen: '(•) ', unchosen: '( ) ' };
const STRUCK = '~~';

const isNotable = ({ doubtful, struck, tick }: LineWord): boolean => Boolean(doubtful ?? struck ?? tick);

/** The characters, with the state of a tick box before its label, and struck words between tildes. */
export function writeLine({ text: characters, words }: Line): Written {
  if (!words?.some(isNotable)) return { text: characters, doubtful: [] };
  const doubtful: Doubt[] = [];
  let [text, done] = ['', 0];
  for (const [index, word] of words.entries()) {
    text += characters.slice(done, word.at) + (word.tick ? TICKS[word.tick] : '');
    if (word.struck && !words[index - 1]?.struck) text += STRUCK;
    const { confidence, box, alternatives } = word;
    if (word.doubtful) doubtful.push({ text: word.text, confidence, box, at: text.length, alternatives });
    done = word.at + word.text.length;
    text += characters.slice(word.at, done) + (word.struck && !words[index + 1]?.struck ? STRUCK : '');
  }
  return { text: text + characters.slice(done), doubtful };
}

function join(lines: Line[], lead: (line: Line, above?: Line) => string): Written {
  const whole: Written = { text: '', doubtful: [] };
  for (const [index, line] of lines.entries()) {
    const { text, doubtful } = writeLine(line);
    whole.text += lead(line, lines[index - 1]);
    for (const doubt of doubtful) whole.doubtful.push({ ...doubt, at: whole.text.length + (doubt.at ?? 0) });
    whole.text += text;
  }
  return whole;
}

export const writeAsShown = (lines: Line[]): Written => join(lines, leadAsShown);
export const writeUnwrapped = (lines: Line[]): Written => join(lines, leadUnwrapped);

/** On one line. A word that ends a line with its own hyphen goes on with no space. */
export function writeParagraph(lines: Line[]): string {
  const texts = lines.map((line) => writeLine(line).text);
  const parts = texts.map((text, index) => {
    const next = texts[index + 1];
    if (next === undefined) return text;
    if (lines[index].broken) return text.replace(/[-‐]$/, '');
    return /\p{L}[-‐]$/u.test(text) && !/^(?:and|or) /.test(next) ? text : text + jointAfter(text);
  });
  return parts.join('');
}
