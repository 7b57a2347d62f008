/** A long text PDF beside pdftotext and, with `--against COMMIT`, beside that commit. Needs Linux and poppler-utils. */
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { median } from '../../main/page/statistics.ts';
import { buildPdf, show } from '../../test/documents/pdfs.js';
import { TestHome } from '../../test/support/home.js';
import { ROOT } from '../../test/support/needs.js';
import { linesOf, look, pagesOf } from './long-documents.js';
import { ratioRow, secondsOf } from './timing.js';

const PAGES = 300;
const LINES_OF_A_PAGE = 48;
const ROUNDS = 5;
const TICKS_A_SECOND = 100;
/** Where /proc/PID/stat has a process's own ticks and those of its ended children, counted from after its name. */
const [OWN_TICKS, CHILDRENS_TICKS] = [11, 13];

const execute = promisify(execFile);

function contentOf(page) {
  const lines = linesOf(page, LINES_OF_A_PAGE, 12);
  return lines.map((line, row) => show(line, 60, 740 - 14 * row, { size: 10 })).join('');
}

/** Builds it once, with today's packages, and gives its command. */
async function commandOf(commit) {
  const { stdout: hash } = await execute('git', ['rev-parse', '--verify', `${commit}^{commit}`], { cwd: ROOT });
  const root = join(ROOT, '.cache', 'commits', hash.trim());
  if (!existsSync(root)) {
    mkdirSync(root, { recursive: true });
    await execute('git', ['archive', '--output', join(root, 'tree.tar'), hash.trim()], { cwd: ROOT });
    await execute('tar', ['-xf', 'tree.tar'], { cwd: root });
    symlinkSync(join(ROOT, 'node_modules'), join(root, 'node_modules'));
    await execute(process.execPath, ['scripts/build.js'], { cwd: root });
  }
  return join(root, 'dist', 'node', 'sightbridge.js');
}

function cpuSecondsOf(pid, field) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
  return (Number(fields[field]) + Number(fields[field + 1])) / TICKS_A_SECOND;
}

/** The processor's time is that of the bridge and the command together. */
async function measure(home, file) {
  const bridge = await home.pid();
  const cpuSoFar = () => cpuSecondsOf(bridge, OWN_TICKS) + cpuSecondsOf('self', CHILDRENS_TICKS);
  const before = cpuSoFar();
  const seconds = await secondsOf(() => look(home, file, PAGES));
  return { seconds, cpu: cpuSoFar() - before };
}

async function storedMegabytes(home) {
  const [{ id }] = JSON.parse((await home.cli(['history', '--json'])).stdout);
  return statSync(home.paths.resultFile(id, 'json')).size / 1e6;
}

async function summaryOf(home, rounds) {
  const [seconds, cpu] = ['seconds', 'cpu'].map((key) => median(rounds.map((round) => round[key])));
  return { seconds, cpu, megabytes: await storedMegabytes(home) };
}

const rowsAgainst = (commit, ours, earlier) => [
  { measure: `Its time, against ${commit}`, value: ours.seconds / earlier.seconds, unit: '×', atMost: 1 },
  { measure: `Its processor time, against ${commit}`, value: ours.cpu / earlier.cpu, unit: '×', atMost: 1 },
  { measure: `Its stored JSON, against ${commit}`, value: ours.megabytes / earlier.megabytes, unit: '×', atMost: 2 },
];

export default async function run({ against }) {
  const homes = [new TestHome(), ...(against ? [new TestHome(await commandOf(against))] : [])];
  try {
    const file = homes[0].write('text.pdf', buildPdf(pagesOf(PAGES, contentOf)));
    for (const home of homes) await look(home, file, PAGES);
    const [rounds, peer] = [homes.map(() => []), []];
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, home] of homes.entries()) rounds[index].push(await measure(home, file));
      peer.push(await secondsOf(() => execute('pdftotext', [file, '-'], { maxBuffer: Infinity })));
    }
    const [ours, earlier] = await Promise.all(homes.map((home, index) => summaryOf(home, rounds[index])));
    return [
      { measure: '300-page text PDF, whole `look`, warm bridge', value: ours.seconds, unit: 's' },
      { measure: 'Its processor time', value: ours.cpu, unit: 's' },
      { measure: 'Its stored JSON', value: ours.megabytes, unit: 'MB' },
      ...peer.map((seconds, round) =>
        ratioRow(`Its time against pdftotext, round ${round + 1}`, rounds[0][round].seconds / seconds, 3),
      ),
      ...(earlier ? rowsAgainst(against, ours, earlier) : []),
    ];
  } finally {
    for (const home of homes) await home.dispose();
  }
}
