/** Accuracy, time and memory of the built-in engine beside Tesseract and Guten OCR, on the sample files in ../shared. */
import { spawnSync } from 'node:child_process';
import { join, parse } from 'node:path';
import { median, sumOf } from '../../main/page/statistics.ts';
import { picturesIn, score, SHARED } from '../../test/ocr/scoring.js';
import { openGuten, openSightbridge, openTesseract } from './ocr-readers.js';
import { geometricMean } from './timing.js';

const SCREENS = join(SHARED, 'screens');
const PUBLIC = join(SHARED, 'public', 'truth');
const SMALL = join(SCREENS, 'terminal-error.png');
const ROUNDS = 3;
/** Long reads vary little, so a file is not read again once it has taken this long. */
const ENOUGH_MS = 1000;
const CACHED_ROUNDS = 15;
const TIME_TARGETS = { 'Tesseract': 1, 'Guten OCR': 0.6 };
const NAMED_FILES = ['terminal-error', 'full-hd-log', 'tall-log'];

async function timed(action) {
  const start = performance.now();
  const value = await action();
  return { value, ms: performance.now() - start };
}

/** For each reader, the text and the best time of each file. The readers take turns, so that drift is shared. */
async function readAll(readers, folder, rounds) {
  const results = readers.map(() => ({ texts: new Map(), times: new Map() }));
  for (const path of picturesIn(folder)) {
    for (const [index, reader] of readers.entries()) {
      const reads = [];
      do reads.push(await timed(() => reader.read(path)));
      while (reads.length < rounds && sumOf(reads, ({ ms }) => ms) < ENOUGH_MS);
      results[index].texts.set(path, reads[0].value);
      results[index].times.set(parse(path).name, Math.min(...reads.map(({ ms }) => ms)));
    }
  }
  return results;
}

function accuracyRows(name, screenTexts, publicTexts, isOurs) {
  const { cer, tokens, indents, rows } = score(SCREENS, screenTexts);
  const count = (what, [right, all], least = all) => ({
    measure: `${name}: ${what}`,
    value: right,
    unit: `of ${all}`,
    ...(isOurs && { atLeast: least }),
  });
  const errors = (set, value, atMost) => ({
    measure: `${name}: character errors on ${set}`,
    value,
    unit: '%',
    ...(isOurs && { atMost }),
  });
  return [
    errors('the screens', cer, 0.5),
    count('exact tokens', tokens, 33),
    count('indented lines', indents),
    count('table rows', rows),
    errors('the public files', score(PUBLIC, publicTexts).cer, 4),
  ];
}

function geometricMeanRatio(ours, theirs) {
  return geometricMean([...ours].map(([file, ms]) => ms / theirs.get(file)));
}

async function cachedAgainstNode(sightbridge) {
  const [looks, starts] = [[], []];
  await sightbridge.read(SMALL, []);
  for (let round = 0; round < CACHED_ROUNDS; round++) {
    looks.push((await timed(() => sightbridge.read(SMALL, []))).ms);
    starts.push((await timed(() => spawnSync(process.execPath, ['-e', '0'], { env: sightbridge.home.env }))).ms);
  }
  return median(looks) / median(starts);
}

async function peakOfFreshBridge(path) {
  const sightbridge = openSightbridge();
  try {
    await sightbridge.read(path);
    return await sightbridge.peakMegabytes();
  } finally {
    await sightbridge.close();
  }
}

export default async function run() {
  const readers = [];
  try {
    for (const open of [openSightbridge, openTesseract, openGuten]) readers.push(await open());
    for (const reader of readers) await reader.read(SMALL);
    const screens = await readAll(readers, SCREENS, ROUNDS);
    const others = await readAll(readers, PUBLIC, 1);
    const rows = [];
    for (const [index, { name, peakMegabytes }] of readers.entries()) {
      const { texts, times } = screens[index];
      rows.push(
        ...accuracyRows(name, texts, others[index].texts, index === 0),
        ...NAMED_FILES.map((file) => ({
          measure: `${name}: time on ${file}`,
          value: times.get(file) / 1000,
          unit: 's',
        })),
        { measure: `${name}: peak memory over all files`, value: await peakMegabytes(), unit: 'MB' },
      );
    }
    return [
      ...rows,
      ...readers.slice(1).map(({ name }, index) => ({
        measure: `Time on the screens against ${name}, geometric mean`,
        unit: '×',
        atMost: TIME_TARGETS[name],
        value: geometricMeanRatio(screens[0].times, screens[index + 1].times),
      })),
      {
        measure: 'A cached `look` against `node -e 0`',
        value: await cachedAgainstNode(readers[0]),
        unit: '×',
        atMost: 4,
      },
      {
        measure: 'Peak memory of the bridge on tall-log',
        value: await peakOfFreshBridge(join(SCREENS, 'tall-log.png')),
        unit: 'MB',
        atMost: 800,
      },
    ];
  } finally {
    for (const reader of readers) await reader.close();
  }
}
