/** A bar or a row of dashes looks much the same in ASCII as in a drawn box. The rest of the drawing tells which it is. */
const CORNER = /[├└┌┐┘┬┴┤┼╭╮╰╯]/;
const REACHES_DOWN = /[│├┌┐┬┤┼╭╮]/;
const REACHES_UP = /[│├└┘┴┤┼╰╯]/;

function joinBars(lines: string[], reaches: RegExp): string[] {
  let before = '';
  return lines.map(
    (line) =>
      (before = line.replaceAll('|', (bar, column: number) => (reaches.test(before[column] ?? '') ? '│' : bar))),
  );
}

/** A branch that was parted from its stem looks like the last one. */
function joinBranches(lines: string[]): string[] {
  return lines.map((line, row) =>
    line.replaceAll('└', (corner, column: number) => (/[├└]/.test(lines[row + 1]?.[column] ?? '') ? '├' : corner)),
  );
}

/** A short piece of a stem, far from the text of its row, may have been taken for an indent guide. */
function closeStems(lines: string[]): string[] {
  const isGap = (row: number, column: number): boolean =>
    REACHES_DOWN.test(lines[row - 1]?.[column] ?? '') && REACHES_UP.test(lines[row + 1]?.[column] ?? '');
  return lines.map((line, row) =>
    line.replaceAll(/ (?=[ │]*[├└])/g, (space, column: number) => (isGap(row, column) ? '│' : space)),
  );
}

export function unifyStrokes(lines: string[]): string[] {
  if (lines.some((line) => CORNER.test(line))) {
    return closeStems(joinBranches(joinBars(joinBars(lines, REACHES_DOWN).reverse(), REACHES_UP).reverse()));
  }
  return lines.map((line) =>
    line.replaceAll('│', '|').replaceAll(/─+(?=[-+>])|(?<=[-+])─+/g, (dashes) => '-'.repeat(dashes.length)),
  );
}
