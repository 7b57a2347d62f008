/** How time and memory grow with the length of a scan, and a text PDF beside pdftotext. Needs Linux and poppler-utils. */
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { median } from '../../main/page/statistics.ts';
import { buildPdf, heavyScan, show } from '../../test/documents/pdfs.js';
import { TestHome } from '../../test/support/home.js';

const WORDS = (
  'order invoice client server report amount account balance delivery warehouse payment schedule review the ' +
  'and of to in for with was after before under quarter annual service contract period total because which'
).split(' ');
const TEXT_PAGES = 300;
const LINES_OF_A_TEXT_PAGE = 48;
const ROUNDS = 5;

/** Prose that differs on every page and is the same in every run. */
function linesOf(page, lineCount, wordCount) {
  let state = page * 7919;
  const word = () => WORDS[(state = (state * 48_271) % 2_147_483_647) % WORDS.length];
  return Array.from(
    { length: lineCount },
    (_, line) => `${page}.${line + 1} ${Array.from({ length: wordCount }, word).join(' ')}`,
  );
}

const pagesOf = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));

async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function look(home, file, lastPage) {
  const { code, stdout, stderr } = await home.cli(['look', file, '--plain', '--no-cache', '--timeout', '590']);
  if (code !== 0 || !stdout.includes(`## Page ${lastPage}\n`))
    throw new Error(`${file} was not read to its end: ${stderr}`);
}

async function inFreshHome(work) {
  const home = new TestHome();
  try {
    return await work(home);
  } finally {
    await home.dispose();
  }
}

/** Each length gets its own bridge, warmed on two other pages, so that the peak is its own. */
function measureScan(pageCount) {
  const scanOf = (count, offset) =>
    heavyScan(
      pagesOf(count, (page) => linesOf(page + offset, 3, 5)),
      { height: 400 },
    );
  return inFreshHome(async (home) => {
    await look(home, home.write('warm.pdf', await scanOf(2, 500)), 2);
    const file = home.write('scan.pdf', await scanOf(pageCount, 0));
    const seconds = await secondsOf(() => look(home, file, pageCount));
    const [, kilobytes] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${await home.pid()}/status`, 'utf8'));
    return { seconds, megabytes: kilobytes / 1024 };
  });
}

function measureText() {
  const content = (page) =>
    linesOf(page, LINES_OF_A_TEXT_PAGE, 12)
      .map((line, row) => show(line, 60, 740 - 14 * row, { size: 10 }))
      .join('');
  return inFreshHome(async (home) => {
    const file = home.write('text.pdf', buildPdf(pagesOf(TEXT_PAGES, content)));
    await look(home, file, TEXT_PAGES);
    const [ours, theirs] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await secondsOf(() => look(home, file, TEXT_PAGES)));
      theirs.push(await secondsOf(() => promisify(execFile)('pdftotext', [file, '-'], { maxBuffer: Infinity })));
    }
    return { ours: median(ours), theirs: median(theirs) };
  });
}

export default async function run() {
  const text = await measureText();
  const [short, long] = [await measureScan(20), await measureScan(200)];
  return [
    { measure: '300-page text PDF, whole `look`, warm bridge', value: text.ours, unit: 's' },
    { measure: 'The same, against pdftotext', value: text.ours / text.theirs, unit: '×', atMost: 3 },
    { measure: '200-page scan of three lines and 0.5 MB a page', value: long.seconds, unit: 's' },
    { measure: 'Its time, against 20 pages', value: long.seconds / short.seconds, unit: '×', atMost: 11 },
    { measure: 'Its peak memory', value: long.megabytes, unit: 'MB' },
    { measure: 'Its peak memory, against 20 pages', value: long.megabytes / short.megabytes, unit: '×', atMost: 1.3 },
  ];
}
