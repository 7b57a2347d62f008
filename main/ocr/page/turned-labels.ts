/** Reads the labels that run up or down an upright page, such as the title of a chart's axis. */
import { boundsOf, byTop, extend, heightOf, overlapX, type Rect, shareInside, toBox, widthOf } from '../geometry.ts';
import { resample, turnView, type View } from '../image/view.ts';
import { joinSegments } from '../layout/flow.ts';
import { textSize, toRows } from '../layout/segment.ts';
import { bestOf, shareOf, sumOf } from '../statistics.ts';
import type { Survey } from './orientation.ts';
import { readRuns, type Tools } from './runs.ts';
import { isRead, isSurelyText, lettersOf, type ReadSegment } from './segments.ts';

/** In line heights. */
const WIDEST = 1.8;
const LONGEST = 40;
/** In widths of the label. */
const WORD_GAP = 0.75;
const SHORTEST = 2.2;
const MAX_LABELS = 24;
const LEAST_CONFIDENCE = 0.9;

interface Stack extends Rect {
  members: ReadSegment[];
}

/** Read across, such a label is a close stack of scraps. Line numbers are stacked too, but read well. */
function findStacks(segments: ReadSegment[]): Stack[] {
  const size = textSize(segments.filter(isSurelyText));
  const stacks: Stack[] = [];
  for (const scrap of segments.filter((segment) => widthOf(segment) <= WIDEST * size && !isSurelyText(segment)).sort(byTop)) {
    const stack = stacks.findLast((other) => overlapX(other, scrap) > 0.5 * Math.min(widthOf(other), widthOf(scrap))
      && scrap.top - other.bottom <= WORD_GAP * Math.max(widthOf(other), widthOf(scrap)));
    if (stack) {
      extend(stack, scrap);
      stack.members.push(scrap);
    } else stacks.push({ ...boundsOf([scrap]), members: [scrap] });
  }
  return stacks.filter((stack) => widthOf(stack) >= 0.5 * size && heightOf(stack) >= SHORTEST * widthOf(stack)
    && heightOf(stack) <= LONGEST * size && shareOf(stack.members, isRead) < 0.7).slice(0, MAX_LABELS);
}

async function readStack(stack: Stack, { pixels, toSource }: View, survey: Survey, tools: Tools): Promise<ReadSegment | undefined> {
  const [marginX, marginY] = [Math.ceil(0.4 * widthOf(stack)), 2 * widthOf(stack)];
  const area = {
    left: Math.max(0, stack.left - marginX), right: Math.min(pixels.width, stack.right + marginX),
    top: Math.max(0, stack.top - marginY), bottom: Math.min(pixels.height, stack.bottom + marginY),
  };
  const part = { pixels: await resample(pixels, area, widthOf(area), heightOf(area)), toSource };
  const readings: ReadSegment[] = [];
  for (const degrees of [90, -90]) {
    const segments = await readRuns((await survey(await turnView(part, degrees))).runs, tools);
    const words = bestOf(toRows(segments.filter(isSurelyText)), widthOf)?.segments;
    if (!words || widthOf(boundsOf(words)) < 0.7 * heightOf(stack)) continue;
    const confidence = sumOf(words, (word) => word.confidence) / words.length;
    const box = toBox(stack);
    const doubtful = words.flatMap((word) => word.doubtful).map((word) => ({ ...word, box }));
    readings.push({ ...words[0], ...boundsOf([stack]), text: joinSegments(words), confidence, doubtful, cells: undefined });
  }
  return bestOf(readings.filter(({ text, confidence }) => confidence >= LEAST_CONFIDENCE && new Set(lettersOf(text)).size >= 3), ({ confidence }) => confidence);
}

/** Gives the labels, and the segments that were no part of one. */
export async function readTurnedLabels(
  segments: ReadSegment[], view: View, survey: Survey, tools: Tools,
): Promise<{ labels: ReadSegment[]; level: ReadSegment[] }> {
  const labels: ReadSegment[] = [];
  for (const stack of findStacks(segments)) {
    const label = await readStack(stack, view, survey, tools);
    if (label) labels.push(label);
  }
  return { labels, level: segments.filter((segment) => !labels.some((label) => shareInside(segment, label) === 1)) };
}
