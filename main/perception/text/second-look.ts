/** Has PP-OCR's detector look for text that the scene network missed, or found only in part. */
import { cellCount, lettersOf } from '../../page/characters.ts';
import { onSameRow, overlapX, type Rect, RowIndex, shareInside, widthOf } from '../../page/rect.ts';
import { sumOf } from '../../page/statistics.ts';
import { detectRibbons } from '../detection/survey.ts';
import { liftRuns, ROOM } from '../ink/lifting.ts';
import { indexed, type Ribbon } from '../ink/ribbons.ts';
import { smallestEmOf } from '../ink/survey.ts';
import type { Surveyed } from './orientation.ts';
import { readRuns, type Tools } from './runs.ts';
import { BEYOND_DOUBT, isRead, type ReadSegment } from './segments.ts';
import { sortStrays } from './strays.ts';

/** Letters that are surer than this count for a reading, and others against it. */
const EVEN = 0.6;
/** In sure letters: what a second reading must gain to replace a first. */
const LEAST_GAIN = 0.3;

const worthOf = ({ text, confidence }: ReadSegment): number => lettersOf(text).length * (confidence - EVEN);

const isSettled = ({ confidence, foreignScript, turned }: ReadSegment): boolean =>
  confidence >= BEYOND_DOUBT || foreignScript || turned === true;

function bandOf(ribbon: Ribbon): Rect {
  const { left, right, top, bottom } = indexed(ribbon);
  return { left, right, top: top - ribbon.em / 2, bottom: bottom + ribbon.em / 2 };
}

export async function lookAgain({ view, scene }: Surveyed, known: ReadSegment[], tools: Tools): Promise<ReadSegment[]> {
  const index = new RowIndex(known);
  const rivalsOf = (rect: Rect): ReadSegment[] =>
    index
      .near(rect, 0, 0)
      .filter(
        (other) =>
          Math.max(shareInside(rect, other), shareInside(other, rect)) > 0.3 ||
          (onSameRow(other, rect) && overlapX(other, rect) > 0.3 * Math.min(widthOf(other), widthOf(rect))),
      );
  const isAccountedFor = (ribbon: Ribbon): boolean => {
    const band = bandOf(ribbon);
    const rivals = rivalsOf(band).filter(isSettled);
    return rivals.length > 0 && sumOf(rivals, (other) => overlapX(other, band) + ribbon.em) > widthOf(band);
  };
  const settled = known.filter(isSettled).map(({ left, top, right, bottom, colours }) => ({
    left,
    top,
    right,
    bottom,
    background: colours?.background ?? 0,
  }));
  const foreknown = { em: smallestEmOf(scene), settled };
  // The detector saw no settled text, and its lines overshoot.
  const clearOfSettled = (ribbon: Ribbon): Ribbon => {
    const [band, clear] = [bandOf(ribbon), ROOM.ends * ribbon.em];
    const beside = index.near(band, clear, 0).filter((other) => isSettled(other) && onSameRow(other, band));
    const [before, after] = [
      beside.filter(({ left }) => left < band.left),
      beside.filter(({ right }) => right > band.right),
    ];
    return {
      ...ribbon,
      left: Math.max(ribbon.left, ...before.map(({ right }) => right + clear)),
      right: Math.min(ribbon.right, ...after.map(({ left }) => left - clear)),
    };
  };
  const ribbons = (await detectRibbons(tools.networks, view.pixels, tools.pause, foreknown))
    .filter((ribbon) => !isAccountedFor(ribbon))
    .map(clearOfSettled)
    .filter(({ left, right, em }) => right - left > em);
  const found = await readRuns(liftRuns(ribbons, { pixels: view.pixels, maps: scene.maps }), tools);

  const kept = new Set(known);
  for (const segment of sortStrays(found).segments.filter(({ text }) => cellCount(lettersOf(text)) > 2)) {
    const rivals = rivalsOf(segment).filter((rival) => kept.has(rival));
    const holdsThem = rivals.every(
      (rival) => !isRead(rival) || (!rival.turned && overlapX(rival, segment) > widthOf(rival) - 2 * (rival.size ?? 0)),
    );
    const isBetter = worthOf(segment) > sumOf(rivals, (rival) => Math.max(0, worthOf(rival))) + LEAST_GAIN;
    // A doubtful reading is of more use than none.
    if (rivals.length > 0 && !(holdsThem && isBetter)) continue;
    for (const rival of rivals) kept.delete(rival);
    kept.add(segment);
    index.add(segment);
  }
  return [...kept];
}
