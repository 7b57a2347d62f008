/** What the benchmarks of long documents share. */

const WORDS = (
  'order invoice client server report amount account balance delivery warehouse payment schedule review the ' +
  'and of to in for with was after before under quarter annual service contract period total because which'
).split(' ');

/** Prose that differs on every page and is the same in every run. */
export function linesOf(page, lineCount, wordCount) {
  let state = page * 7919;
  const word = () => WORDS[(state = (state * 48_271) % 2_147_483_647) % WORDS.length];
  return Array.from(
    { length: lineCount },
    (_, line) => `${page}.${line + 1} ${Array.from({ length: wordCount }, word).join(' ')}`,
  );
}

export const pagesOf = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));

export async function look(home, file, lastPage) {
  const { code, stdout, stderr } = await home.cli(['look', file, '--plain', '--no-cache', '--timeout', '590']);
  if (code !== 0 || !stdout.includes(`## Page ${lastPage}\n`))
    throw new Error(`${file} was not read to its end: ${stderr}`);
}
