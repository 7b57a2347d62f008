/** Full pages from ../shared beside Tesseract, and how time and memory grow with more of them. Needs Linux. */
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { median } from '../../main/page/statistics.ts';
import { buildPdf, place } from '../../test/documents/pdfs.js';
import { SHARED } from '../../test/ocr/scoring.js';
import { look, pagesOf } from './long-documents.js';
import { MOST_MEGABYTES, openSightbridge, openTesseract, warmUp } from './ocr-readers.js';
import { bestTimesOf, ratioRow, secondsOf } from './timing.js';

const heavy = (name) => join(SHARED, 'heavy', `${name}.png`);
const SCREENSHOT = join(SHARED, 'captures', 'mac-vscode-ts-hover.png');
const TARGETS = { 'scan-en': 0.6, 'scan-zh': 0.6, 'halftone': 1.5, 'dither': 1.5 };
const A4 = [0, 0, 595.2, 841.92];
const FEW_PAGES = 3;
/** Between screenshots, so that each meets the scan at another stage of a page. */
const INTERVALS_MS = [700, 1100, 1500, 1900, 2300];

/** The peak memory is then that of `work`, or of a few screens. */
async function withWarmBridge(work) {
  const sightbridge = openSightbridge();
  try {
    await warmUp(sightbridge);
    return { ...(await work(sightbridge)), megabytes: await sightbridge.peakMegabytes() };
  } finally {
    await sightbridge.close();
  }
}

async function singlePages(sightbridge) {
  const rows = [];
  for (const [name, atMost] of Object.entries(TARGETS)) {
    const tesseract = openTesseract([], name.endsWith('zh'));
    const [ours, theirs] = await bestTimesOf(
      2,
      [sightbridge, tesseract].map((reader) => () => reader.read(heavy(name))),
    );
    rows.push(ratioRow(`${name}, in ${ours.toFixed(1)} s, against Tesseract`, ours / theirs, atMost));
  }
  return { rows };
}

async function longTable(sightbridge) {
  const table = heavy('table-200-rows');
  const { data, info } = await sharp(table).greyscale().raw().toBuffer({ resolveWithObject: true });
  const raw = { width: info.width, height: 10 * info.height, channels: 1 };
  const tall = await sharp(Buffer.concat(Array(10).fill(data)), { raw })
    .toColourspace('b-w')
    .png()
    .toBuffer();
  const paths = [table, sightbridge.home.write('table-2000-rows.png', tall)];
  const [short, long] = await bestTimesOf(
    1,
    paths.map((path) => () => sightbridge.read(path)),
  );
  return { rows: [ratioRow(`Ten times table-200-rows, in ${long.toFixed(0)} s, against once`, long / short, 11)] };
}

/** English and Chinese pages in turn, as JPEGs. Each has a quality of its own, so that none is known by its pixels. */
async function scanOf(home, pageCount) {
  const pages = await Promise.all(
    pagesOf(pageCount, async (page) => {
      const picture = await sharp(heavy(page % 3 ? 'scan-en' : 'scan-zh'))
        .jpeg({ quality: 60 + page })
        .toBuffer();
      return { box: A4, content: place(...A4), picture };
    }),
  );
  return home.write('scan.pdf', buildPdf(pages, { saveOptions: '' }));
}

async function timeScan({ home }, pageCount) {
  const file = await scanOf(home, pageCount);
  return { seconds: await secondsOf(() => look(home, file, pageCount)) };
}

async function duringScan(sightbridge) {
  const { home } = sightbridge;
  const timeScreenshot = async (interval) => {
    await sleep(interval);
    return secondsOf(() => sightbridge.read(SCREENSHOT));
  };
  const [alone, beside] = [[], []];
  for (const _ of INTERVALS_MS) alone.push(await timeScreenshot(0));
  await home.cli(['look', await scanOf(home, 5 * FEW_PAGES), '--no-cache', '--timeout', '1']);
  for (const interval of INTERVALS_MS) beside.push(await timeScreenshot(interval));
  return {
    rows: [
      ratioRow('A screenshot during a long scan, against alone, worst of 5', Math.max(...beside) / median(alone), 2),
    ],
  };
}

export default async function run() {
  const parts = [];
  for (const part of [singlePages, longTable, duringScan]) parts.push(await withWarmBridge(part));
  const short = await withWarmBridge((sightbridge) => timeScan(sightbridge, FEW_PAGES));
  const long = await withWarmBridge((sightbridge) => timeScan(sightbridge, 10 * FEW_PAGES));
  const peaks = [...parts, short, long].map(({ megabytes }) => megabytes);
  return [
    ...parts.flatMap(({ rows }) => rows),
    ratioRow(
      `${10 * FEW_PAGES} full scanned pages, in ${long.seconds.toFixed(0)} s, against ${FEW_PAGES}`,
      long.seconds / short.seconds,
      11,
    ),
    ratioRow('Their peak memory, likewise', long.megabytes / short.megabytes, 1.5),
    {
      measure: `The bridge's peak memory, the highest of ${peaks.map(Math.round).join(', ')}`,
      value: Math.max(...peaks),
      unit: 'MB',
      atMost: MOST_MEGABYTES,
    },
  ];
}
