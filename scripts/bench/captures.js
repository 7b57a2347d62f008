/** The built-in engine beside RapidOCR and Tesseract on the real captures in ../shared, Chinese and others apart. */
import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { promisify } from 'node:util';
import { picturesIn, SHARED } from '../../test/ocr/scoring.js';
import { TestHome } from '../../test/support/home.js';
import { ROOT } from '../../test/support/needs.js';
import { openRapidOcr, openSightbridge, openTesseract } from './ocr-readers.js';

const CAPTURES = join(SHARED, 'captures');
/** As one block of text, Tesseract loses far less of a screen than with its default or its mode for sparse text. */
const TESSERACT_FLAGS = ['--psm', '6'];

const READERS = [
  openSightbridge,
  () => openRapidOcr('RapidOCR'),
  () => openRapidOcr("RapidOCR with the makers' detection settings", '--makers'),
  () => openTesseract(TESSERACT_FLAGS),
];

const groupOf = (path) => (basename(path).startsWith('zh-') ? 'Chinese' : 'other');

/** The scorer takes a folder, so each group gets one of links. */
function linkGroups(scratch) {
  const groups = [...new Set(picturesIn(CAPTURES).map(groupOf))];
  for (const group of groups) {
    mkdirSync(join(scratch.folder, group));
    const pictures = picturesIn(CAPTURES).filter((path) => groupOf(path) === group);
    const truths = pictures.map((path) => path.replace(/\.\w+$/, '.txt'));
    for (const path of [...pictures, ...truths, join(CAPTURES, 'facts.json')])
      symlinkSync(path, join(scratch.folder, group, basename(path)));
  }
  return groups;
}

async function totalsOf(scratch, group, reader) {
  const [folder, answers] = [group, reader.name].map((name) => join(scratch.folder, name));
  const command = [join(SHARED, 'check', 'run.mjs'), 'captures', folder, '--answers', answers];
  const { stdout } = await promisify(execFile)(process.execPath, command, { cwd: ROOT, env: scratch.env });
  return JSON.parse(stdout.trim().split('\n').at(-1));
}

/** Keeps each reader's answers in a folder of its name. */
async function readCaptures(scratch, readers) {
  for (const path of picturesIn(CAPTURES))
    for (const reader of readers) scratch.write(join(reader.name, `${parse(path).name}.txt`), await reader.read(path));
}

/** Ours, which come first, have the best of the peers as their targets. */
function accuracyRows(group, readers, totals) {
  const peers = totals.slice(1);
  const fewestErrors = Math.min(...peers.map(({ cer }) => cer));
  const mostTokens = Math.max(...peers.map(({ tokens: [right] }) => right));
  return totals.flatMap(({ files, cer, tokens: [right, all] }, index) => [
    {
      measure: `${readers[index].name}: character errors on ${files} ${group} files`,
      value: cer,
      unit: '%',
      ...(index === 0 && { atMost: fewestErrors }),
    },
    {
      measure: `${readers[index].name}: exact tokens in them`,
      value: right,
      unit: `of ${all}`,
      ...(index === 0 && { atLeast: mostTokens + 1 }),
    },
  ]);
}

export default async function run() {
  const scratch = new TestHome();
  const readers = [];
  try {
    for (const open of READERS) readers.push(await open());
    await readCaptures(scratch, readers);
    const rows = [];
    for (const group of linkGroups(scratch)) {
      const totals = await Promise.all(readers.map((reader) => totalsOf(scratch, group, reader)));
      rows.push(...accuracyRows(group, readers, totals));
    }
    return rows;
  } finally {
    for (const reader of readers) await reader.close();
    await scratch.dispose();
  }
}
