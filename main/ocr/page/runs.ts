/** Has runs recognised, whole or, where a drawing has drawn in its labels, in parts. */
import type { Recogniser } from '../contract.ts';
import type { Detector } from '../detection/detector.ts';
import { lineImageOf, type Run } from '../scene.ts';
import { bestOf } from '../statistics.ts';
import { framesOf } from './framing.ts';
import { isRead, isSurelyText, type ReadSegment, toSegment } from './segments.ts';

export interface Tools {
  recogniser: Recogniser;
  detector: Detector;
  signal?: AbortSignal;
}

export async function readRuns(runs: Run[], tools: Tools): Promise<ReadSegment[]> {
  if (runs.length === 0) return [];
  const frames = framesOf(runs);
  const lines = await tools.recogniser.read(frames.flat().map(lineImageOf), tools.signal);
  const segments: ReadSegment[] = [];
  let next = 0;
  for (const [index, run] of runs.entries()) {
    const whole = bestOf(frames[index].map((frame) => toSegment(frame, lines[next++])), ({ confidence }) => confidence) as ReadSegment;
    const parts = isSurelyText(whole) ? [] : await readRuns(run.parts ?? [], tools);
    const isDrawing = parts.some(isSurelyText) || (parts.some(isRead) && !isRead(whole) && !whole.foreignScript);
    segments.push(...(isDrawing ? parts : [whole]));
  }
  return segments;
}
