/** Has runs recognised, whole or, where a drawing has drawn in its labels, in parts. */
import type { Recogniser } from '../contract.ts';
import type { Detector } from '../detection/detector.ts';
import { lineImageOf, type Run } from '../scene.ts';
import { frameRuns } from './framing.ts';
import { isRead, isSurelyText, type ReadSegment, toSegment } from './segments.ts';

export interface Tools {
  recogniser: Recogniser;
  detector: Detector;
  signal?: AbortSignal;
}

const BEYOND_DOUBT = 0.97;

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

export async function readRuns(runs: Run[], tools: Tools): Promise<ReadSegment[]> {
  const segments: ReadSegment[] = [];
  for (const [index, whole] of (await readFramed(runs, tools)).entries()) {
    const parts = isSurelyText(whole) ? [] : await readRuns(runs[index].parts ?? [], tools);
    const isDrawing = parts.some(isSurelyText) || (parts.some(isRead) && !isRead(whole) && !whole.foreignScript);
    segments.push(...(isDrawing ? parts : [whole]));
  }
  return segments;
}
