/** Has runs recognised, whole or, where a drawing has drawn in its labels, in parts. */
import { lettersOf } from '../../page/characters.ts';
import { heightOf, toBox, widthOf } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Pause, Recogniser } from '../contract.ts';
import type { Detector } from '../detection/detector.ts';
import { lineImageOf, type Run } from '../scene.ts';
import type { Trace } from '../trace.ts';
import { frameRuns } from './framing.ts';
import { BEYOND_DOUBT, isRead, isSurelyText, type ReadSegment, SURE, toSegment } from './segments.ts';

export interface Tools {
  recogniser: Recogniser;
  detector: Detector;
  pause: Pause;
  trace?: Trace;
}

async function recognise(runs: Run[], { recogniser, pause }: Tools): Promise<ReadSegment[]> {
  const lines = runs.length > 0 ? await recogniser.read(runs.map(lineImageOf), pause) : [];
  return runs.map((run, index) => toSegment(run, lines[index]));
}

/** Reads again the runs that have another frame, and keeps the readings that are better. */
async function retry(
  segments: ReadSegment[],
  frames: (Run | undefined)[],
  isBetter: (second: ReadSegment, first: ReadSegment) => boolean,
  tools: Tools,
): Promise<ReadSegment[]> {
  const retried = await recognise(
    frames.filter((frame) => frame !== undefined),
    tools,
  );
  return segments.map((first, index) => {
    const second = frames[index] && retried.shift();
    if (!second || !isBetter(second, first)) return first;
    return { ...second, cells: (second.text.length === first.text.length && first.cells) || second.cells };
  });
}

async function readFramed(runs: Run[], tools: Tools): Promise<ReadSegment[]> {
  const framed = frameRuns(runs);
  const asFound = await recognise(
    framed.map(({ run }) => run),
    tools,
  );
  const isDoubted = ({ confidence, text }: ReadSegment): boolean => confidence < BEYOND_DOUBT && /\p{L}/u.test(text);
  const lettered = await retry(
    asFound,
    framed.map(({ asSmallLetters }, index) => (isDoubted(asFound[index]) ? asSmallLetters : undefined)),
    (second, first) => second.confidence > first.confidence && !/\d/.test(second.text),
    tools,
  );
  return retry(
    lettered,
    framed.map(({ inItsLine }) => inItsLine),
    (second, first) =>
      lettersOf(second.text)
        ? first.confidence < BEYOND_DOUBT && second.confidence > Math.max(SURE, first.confidence)
        : second.confidence >= SURE,
    tools,
  );
}

/** Reads a run both upwards and downwards. Gives nothing if it is no word either way. */
async function readTurned(run: Run, tools: Tools): Promise<ReadSegment | undefined> {
  const [width, height] = [widthOf(run), heightOf(run)];
  const ink = run.ink.map((_, at) => run.ink[(height - 1 - (at % height)) * width + Math.floor(at / height)]);
  const level = { ...run, right: run.left + height, bottom: run.top + width };
  const best = bestOf(
    await recognise(
      [
        { ...level, ink },
        { ...level, ink: ink.toReversed() },
      ],
      tools,
    ),
    ({ confidence }) => confidence,
  ) as ReadSegment;
  if (!isSurelyText(best) || new Set(lettersOf(best.text)).size < 3) return undefined;
  const words = best.words?.map((word) => ({ ...word, box: toBox(run) }));
  return { ...best, right: run.right, bottom: run.bottom, words, cells: undefined, turned: true };
}

export async function readRuns(found: Run[], tools: Tools): Promise<ReadSegment[]> {
  const runs = found.filter(({ turned }) => !turned);
  const segments: ReadSegment[] = [];
  for (const run of found.filter(({ turned }) => turned)) {
    const segment = await readTurned(run, tools);
    if (segment) segments.push(segment);
    else runs.push(...(run.parts ?? []));
  }
  for (const [index, whole] of (await readFramed(runs, tools)).entries()) {
    const parts = isSurelyText(whole) ? [] : await readRuns(runs[index].parts ?? [], tools);
    const isDrawing = parts.some(isSurelyText) || (parts.some(isRead) && !isRead(whole) && !whole.foreignScript);
    segments.push(...(isDrawing ? parts : [whole]));
  }
  return segments;
}
