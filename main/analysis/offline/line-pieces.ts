/** The patterns that read a line take more than linear time in its length, so none is ever given a long one. */
export const LONGEST_LINE = 1000;

/** A piece ends between values. A run with no such place is passed over. */
const PIECE = new RegExp(`(?<=^|[\\s,。，]).{1,${LONGEST_LINE}}(?:$|(?<=[\\s。，])|(?<=,)(?!\\d))`, 'g');

export function piecesOf(line: string): string[] {
  return line.length <= LONGEST_LINE ? [line] : (line.match(PIECE) ?? []);
}
