/** The time of a read on the real captures in ../shared, beside Tesseract and RapidOCR. */
import { basename, join } from 'node:path';
import { bestOf, sumOf } from '../../main/page/statistics.ts';
import { picturesIn, SHARED } from '../../test/ocr/scoring.js';
import { MOST_MEGABYTES, openRapidOcr, openSightbridge, openTesseract, warmUp } from './ocr-readers.js';
import { bestTimesOf, geometricMean, ratioRow, secondsOf } from './timing.js';

const CAPTURES = picturesIn(join(SHARED, 'captures'));
const FIRST_PASTE = join(SHARED, 'screens', 'terminal-error.png');

async function coldRows(sightbridge, tesseract) {
  const cold = await secondsOf(() => sightbridge.read(FIRST_PASTE));
  const [peer] = await bestTimesOf(3, [() => tesseract.read(FIRST_PASTE)]);
  return [
    { measure: 'The first read, with no bridge running', value: cold, unit: 's' },
    ratioRow('The same, against Tesseract', cold / peer),
  ];
}

export default async function run() {
  const sightbridge = openSightbridge();
  const tesseracts = [openTesseract(), openTesseract(['--psm', '6'])];
  const rapidOcr = await openRapidOcr('RapidOCR');
  try {
    const cold = await coldRows(sightbridge, tesseracts[0]);
    await warmUp(sightbridge);
    await rapidOcr.read(FIRST_PASTE);
    const detailed = { read: (path) => sightbridge.read(path, ['--no-cache'], 'detailed') };
    const times = [];
    for (const path of CAPTURES) {
      const tasks = [sightbridge, detailed, rapidOcr, ...tesseracts].map((reader) => () => reader.read(path));
      times.push(await bestTimesOf(1, tasks));
    }
    const [ours, deep, rapid, ...modes] = times[0].map((_, reader) => times.map((file) => file[reader]));
    const tesseract = bestOf(modes, (seconds) => -geometricMean(seconds));
    const against = (own, other) => own.map((seconds, file) => seconds / other[file]);
    const ratios = against(ours, tesseract);
    const worst = Math.max(...ratios);
    const totals = Object.entries({ Sightbridge: ours, Tesseract: tesseract, RapidOCR: rapid });
    return [
      ratioRow('The captures against Tesseract, geometric mean', geometricMean(ratios), 0.5),
      ratioRow(`The worst of them, ${basename(CAPTURES[ratios.indexOf(worst)])}`, worst, 1.5),
      { measure: 'Those over 1.5×', value: ratios.filter((ratio) => ratio > 1.5).length, unit: `of ${ratios.length}` },
      ratioRow('The captures against RapidOCR, geometric mean', geometricMean(against(ours, rapid)), 0.5),
      ratioRow('`detailed` against `ocr`, geometric mean', geometricMean(against(deep, ours)), 1.5),
      ...totals.map(([name, seconds]) => ({ measure: `${name} on all`, value: sumOf(seconds, Number), unit: 's' })),
      {
        measure: "The bridge's peak memory",
        value: await sightbridge.peakMegabytes(),
        unit: 'MB',
        atMost: MOST_MEGABYTES,
      },
      ...cold,
    ];
  } finally {
    await Promise.all([sightbridge.close(), rapidOcr.close()]);
  }
}
