/** A bar or a row of dashes looks much the same in ASCII as in a drawn box. The rest of the drawing tells which it is. */
const CORNER = /[├└┌┐┘┬┴┤┼╭╮╰╯]/;
const REACHES_DOWN = /[│├┌┐┬┤┼╭╮]/;
const REACHES_UP = /[│├└┘┴┤┼╰╯]/;

function joinBars(lines: string[], reaches: RegExp): string[] {
  let before = '';
  return lines.map((line) => (before = line.replaceAll('|', (bar, column: number) => (reaches.test(before[column] ?? '') ? '│' : bar))));
}

export function unifyStrokes(lines: string[]): string[] {
  if (lines.some((line) => CORNER.test(line))) return joinBars(joinBars(lines, REACHES_DOWN).reverse(), REACHES_UP).reverse();
  return lines.map((line) => line.replaceAll('│', '|').replaceAll(/─+(?=[-+>])|(?<=[-+])─+/g, (dashes) => '-'.repeat(dashes.length)));
}
