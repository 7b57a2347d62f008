/** Has runs recognised, whole or, where a drawing has drawn in its labels, in parts. */
import type { Recogniser } from '../contract.ts';
import type { Detector } from '../detection/detector.ts';
import { heightOf, toBox, widthOf } from '../geometry.ts';
import { lineImageOf, type Run } from '../scene.ts';
import { bestOf } from '../statistics.ts';
import { frameRuns } from './framing.ts';
import { BEYOND_DOUBT, isRead, isSurelyText, lettersOf, type ReadSegment, toSegment } from './segments.ts';

export interface Tools {
  recogniser: Recogniser;
  detector: Detector;
  signal?: AbortSignal;
}

async function recognise(runs: Run[], { recogniser, signal }: Tools): Promise<ReadSegment[]> {
  const lines = runs.length > 0 ? await recogniser.read(runs.map(lineImageOf), signal) : [];
  return runs.map((run, index) => toSegment(run, lines[index]));
}

async function readFramed(runs: Run[], tools: Tools): Promise<ReadSegment[]> {
  const framed = frameRuns(runs);
  const segments = await recognise(framed.map(({ run }) => run), tools);
  const doubts = framed.flatMap(({ asSmallLetters }, index) =>
    (asSmallLetters && segments[index].confidence < BEYOND_DOUBT && /\p{L}/u.test(segments[index].text) ? { index, asSmallLetters } : []));
  const retried = await recognise(doubts.map(({ asSmallLetters }) => asSmallLetters), tools);
  doubts.forEach(({ index }, place) => {
    const [first, second] = [segments[index], retried[place]];
    if (second.confidence > first.confidence && !/\d/.test(second.text)) segments[index] = { ...second, cells: first.cells ?? second.cells };
  });
  return segments;
}

/** Reads a run both upwards and downwards, or else across. */
async function readTurned(run: Run, tools: Tools): Promise<ReadSegment[]> {
  const [width, height] = [widthOf(run), heightOf(run)];
  const ink = run.ink.map((_, at) => run.ink[(height - 1 - (at % height)) * width + Math.floor(at / height)]);
  const level = { ...run, right: run.left + height, bottom: run.top + width };
  const best = bestOf(await recognise([{ ...level, ink }, { ...level, ink: ink.toReversed() }], tools), ({ confidence }) => confidence) as ReadSegment;
  if (!isSurelyText(best) || new Set(lettersOf(best.text)).size < 3) return readRuns(run.parts ?? [], tools);
  const doubtful = best.doubtful.map((word) => ({ ...word, box: toBox(run) }));
  return [{ ...best, right: run.right, bottom: run.bottom, doubtful, cells: undefined, turned: true }];
}

export async function readRuns(found: Run[], tools: Tools): Promise<ReadSegment[]> {
  const runs = found.filter(({ turned }) => !turned);
  const segments: ReadSegment[] = [];
  for (const run of found.filter(({ turned }) => turned)) segments.push(...await readTurned(run, tools));
  for (const [index, whole] of (await readFramed(runs, tools)).entries()) {
    const parts = isSurelyText(whole) ? [] : await readRuns(runs[index].parts ?? [], tools);
    const isDrawing = parts.some(isSurelyText) || (parts.some(isRead) && !isRead(whole) && !whole.foreignScript);
    segments.push(...(isDrawing ? parts : [whole]));
  }
  return segments;
}
