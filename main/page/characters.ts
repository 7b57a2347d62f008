/** What kind a character is, and how much room it takes. */
const WIDE_CHARACTER = /[\p{Script=Han}\u3000-\u30ff\uac00-\ud7af\uff01-\uff60]/gu;
const ENDS_IN_CHINESE = /[\p{Script=Han}\u3000-\u303f\uff01-\uff60]$/u;
const PLAIN = /^[\0-\u0fff]*$/;

/** Stands for a character that is there, and could not be read. */
export const UNREADABLE = '\ufffd';

export const isHan = (text: string): boolean => /\p{Script=Han}/u.test(text);

export const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '');

/** The number of cells that text takes in a terminal. */
export function cellCount(text: string): number {
  return PLAIN.test(text) ? text.length : [...text].length + (text.match(WIDE_CHARACTER)?.length ?? 0);
}

/** What joins a wrapped line to the next. Chinese wraps anywhere, so no space was lost there. */
export const jointAfter = (line: string): string => (line === '' || ENDS_IN_CHINESE.test(line.slice(-2)) ? '' : ' ');

export const joinWrapped = (lines: string[]): string =>
  lines.reduce((text, line) => text + jointAfter(text) + line, '');
