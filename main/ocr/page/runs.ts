/** Has runs recognised, whole or, where a drawing has drawn in its labels, in parts. */
import type { Recogniser } from '../contract.ts';
import type { Detector } from '../detection/detector.ts';
import { lineImageOf, type Run } from '../scene.ts';
import { frameInRows } from './framing.ts';
import { isRead, isSurelyText, type ReadSegment, toSegment } from './segments.ts';

export interface Tools {
  recogniser: Recogniser;
  detector: Detector;
  signal?: AbortSignal;
}

export async function readRuns(found: Run[], tools: Tools): Promise<ReadSegment[]> {
  if (found.length === 0) return [];
  const runs = frameInRows(found);
  const lines = await tools.recogniser.read(runs.map(lineImageOf), tools.signal);
  const segments: ReadSegment[] = [];
  for (const [index, run] of runs.entries()) {
    const whole = toSegment(run, lines[index]);
    const parts = isSurelyText(whole) ? [] : await readRuns(run.parts ?? [], tools);
    const isDrawing = parts.some(isSurelyText) || (parts.some(isRead) && !isRead(whole) && !whole.foreignScript);
    segments.push(...(isDrawing ? parts : [whole]));
  }
  return segments;
}
