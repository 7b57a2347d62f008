/** Has the detector look for text that the survey of the ink missed, or found only in part. */
import { lettersOf } from '../../page/characters.ts';
import {
  areaOf,
  boundsOf,
  heightOf,
  onSameRow,
  overlapX,
  overlapY,
  type Rect,
  RowIndex,
  shareInside,
  widthOf,
} from '../../page/rect.ts';
import { bestOf, sumOf } from '../../page/statistics.ts';
import { surveyPhoto } from '../detection/survey.ts';
import type { View } from '../image/view.ts';
import type { Run } from '../scene.ts';
import { readRuns, type Tools } from './runs.ts';
import { BEYOND_DOUBT, isRead, isSurelyText, type ReadSegment } from './segments.ts';

const MIN_AREA = 48 * 64;
/** In pixels, so that a line that leaves a picture is seen whole. */
const MARGIN = { x: 64, y: 16 };

function widened({ left, top, right, bottom }: Rect, { pixels }: View): Rect {
  return {
    left: Math.max(0, left - MARGIN.x),
    right: Math.min(pixels.width, right + MARGIN.x),
    top: Math.max(0, top - MARGIN.y),
    bottom: Math.min(pixels.height, bottom + MARGIN.y),
  };
}

function mergeOverlapping(rects: Rect[]): Rect[] {
  const merged = rects.reduce<Rect[]>((areas, rect) => {
    const meets = (other: Rect): boolean => overlapX(rect, other) > 0 && overlapY(rect, other) > 0;
    return [...areas.filter((other) => !meets(other)), boundsOf([rect, ...areas.filter(meets)])];
  }, []);
  return merged.length < rects.length ? mergeOverlapping(merged) : merged;
}

/** Whether more than a letter's width of a run's ink lies outside the segments. */
function exceeds(run: Run, segments: Rect[]): boolean {
  const width = widthOf(run);
  const columns = new Set<number>();
  run.ink.forEach((ink, at) => {
    if (ink > 127) columns.add(run.left + (at % width));
  });
  const outside = [...columns].filter((x) => !segments.some(({ left, right }) => x >= left - 1 && x <= right));
  return segments.length === 0 || outside.length > 0.5 * heightOf(run);
}

/** Sure letters count for a reading, and doubtful ones against it. */
const worthOf = ({ text, confidence }: ReadSegment): number => lettersOf(text).length * (confidence - 0.6);

export async function addFromPictures(
  view: View,
  pictures: Rect[],
  known: ReadSegment[],
  tools: Tools,
): Promise<ReadSegment[]> {
  const runs: Run[] = [];
  for (const area of mergeOverlapping(
    pictures.filter((picture) => areaOf(picture) >= MIN_AREA).map((picture) => widened(picture, view)),
  )) {
    runs.push(...(await surveyPhoto(tools.detector, view.pixels, area, tools.pause)).runs);
  }
  const index = new RowIndex<Rect>(known);
  const rivalsOf = (rect: Rect): ReadSegment[] =>
    (index.near(rect, 0, 0) as ReadSegment[]).filter(
      (other) => onSameRow(other, rect) && overlapX(other, rect) > 0.3 * Math.min(widthOf(other), widthOf(rect)),
    );
  const isSettled = (segment: ReadSegment): boolean => segment.confidence >= BEYOND_DOUBT;
  const found = await readRuns(
    runs.filter((run) => exceeds(run, rivalsOf(run).filter(isSettled))),
    tools,
  );

  const kept = new Set(known);
  for (const segment of found)
    if (segment.foreignScript && segment.text.length > 5 && rivalsOf(segment).length === 0) kept.add(segment);
  for (const segment of found.filter(
    (one) => isSurelyText(one) || (isRead(one) && isSettled(one) && one.text.length > 1),
  )) {
    const rivals = rivalsOf(segment);
    const holdsThem = rivals.every(
      (rival) => !isRead(rival) || overlapX(rival, segment) > widthOf(rival) - 2 * heightOf(rival),
    );
    if (!holdsThem || worthOf(segment) <= sumOf(rivals, worthOf) + (rivals.length ? 0.3 : 0)) continue;
    for (const rival of rivals) kept.delete(rival);
    const host = bestOf(rivals, (rival) => shareInside(segment, rival));
    kept.add({ ...segment, surface: host?.surface });
  }
  return [...kept];
}
