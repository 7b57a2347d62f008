/** A dash, a dot or "svg" alone does not show how high its line is. Such a run takes the height of its row. */
import { heightOf, overlapX, RowIndex, widthOf } from '../geometry.ts';
import type { Run } from '../scene.ts';
import { bestOf, weightedQuantile } from '../statistics.ts';

/** In line heights. */
const ROW_REACH = 40;
const MARK_HEIGHT = 0.4;
const SAME_BODY = 0.08;
/** A row of pixels with this share of the fullest row's ink lies between the baseline and the top of small letters. */
const DENSE = 0.42;

function bodyOf(run: Run): [number, number] {
  const width = widthOf(run);
  const rows = Array.from({ length: heightOf(run) }, (_, y) => run.ink.subarray(y * width, (y + 1) * width).reduce((sum, ink) => sum + ink, 0));
  const least = DENSE * Math.max(...rows);
  return [run.top + rows.findIndex((ink) => ink >= least), run.top + rows.findLastIndex((ink) => ink >= least)];
}

function padded(run: Run, top: number, bottom: number): Run {
  const ink = new Uint8Array(widthOf(run) * (bottom - top));
  ink.set(run.ink, widthOf(run) * (run.top - top));
  return { ...run, top, bottom, ink };
}

export function frameInRows(runs: Run[]): Run[] {
  const usual = weightedQuantile(runs, heightOf, widthOf);
  const index = new RowIndex(runs);
  return runs.map((run) => {
    const isMark = heightOf(run) <= MARK_HEIGHT * usual;
    const taller = index.near(run, ROW_REACH * usual, 0)
      .filter((other) => other.top < run.top - 0.15 * heightOf(other) && other.bottom >= run.top && heightOf(other) <= 1.5 * usual);
    if (taller.length === 0) return run;
    const body = bodyOf(run);
    const hasSameBody = (other: Run): boolean => bodyOf(other).every((y, side) => Math.abs(y - body[side]) <= SAME_BODY * heightOf(other));
    const model = bestOf(taller.filter((other) => overlapX(other, run) <= 0 && (isMark || hasSameBody(other))), (other) => overlapX(other, run));
    return model ? padded(run, model.top, Math.max(run.bottom, model.bottom)) : run;
  });
}
