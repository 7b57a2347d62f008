/** A dash, a dot or "svg" alone does not show how high its line is. Such a run takes the height of its neighbours. */
import { byTop, centreY, heightOf, overlapX, overlapY, RowIndex, widthOf } from '../../page/rect.ts';
import { linePitch } from '../layout/segment.ts';
import type { Run } from '../scene.ts';
import { bestOf, weightedQuantile } from '../../page/statistics.ts';

/** In line heights. */
const REACH = { x: 40, y: 2 };
const MARK_HEIGHT = 0.4;
const LOW = 0.76;
const OUT_OF_LINE = 0.2;
const TALLEST_MODEL = 1.5;
const LEAST_ASCENT = 0.15;
const SAME_BODY = 0.08;
/** A row of pixels with this share of the fullest row's ink lies between the baseline and the top of small letters. */
const DENSE = 0.42;

interface Body {
  ascent: number;
  height: number;
}

function bodyOf(run: Run): Body {
  const width = widthOf(run);
  const rows = new Int32Array(heightOf(run));
  for (let y = 0, at = 0; y < rows.length; y++) for (let x = 0; x < width; x++) rows[y] += run.ink[at++];
  const least = DENSE * Math.max(...rows);
  const ascent = rows.findIndex((ink) => ink >= least);
  return { ascent, height: rows.findLastIndex((ink) => ink >= least) + 1 - ascent };
}

function padded(run: Run, top: number, bottom: number): Run {
  const ink = new Uint8Array(widthOf(run) * (bottom - top));
  ink.set(run.ink, widthOf(run) * (run.top - top));
  return { ...run, top, bottom, ink };
}

export interface Framed {
  run: Run;
  /** With room for ascenders, if it is as high as the small letters round it. It may yet be capitals or digits of a smaller size. */
  asSmallLetters?: Run;
  /** As high as the line that it would fill, if it is low. A row of ^ on its own looks like a row of A. */
  inItsLine?: Run;
}

export function frameRuns(runs: Run[]): Framed[] {
  const usual = weightedQuantile(runs, heightOf, widthOf);
  const index = new RowIndex(runs.filter((run) => heightOf(run) <= TALLEST_MODEL * usual));
  const bodies = new Map(runs.map((run) => [run, bodyOf(run)]));
  const body = (run: Run): Body => bodies.get(run) as Body;
  const hasAscenders = (run: Run): boolean => body(run).ascent >= LEAST_ASCENT * heightOf(run);
  const nearest = (run: Run, fits: (other: Run) => boolean): Run | undefined =>
    bestOf(
      index.near(run, REACH.x * usual, REACH.y * usual).filter(fits),
      (other) => overlapX(other, run) + overlapY(other, run),
    );

  const isLow = (run: Run): boolean => heightOf(run) <= LOW * usual;
  const step = linePitch(runs.filter((run) => !isLow(run)).sort(byTop));
  const inItsLine = (run: Run): Run | undefined => {
    const model = isLow(run) && nearest(run, (other) => !isLow(other));
    if (!model) return undefined;
    const shift = Math.round(step * Math.round((centreY(run) - centreY(model)) / step));
    const [top, bottom] = [model.top + shift, model.bottom + shift];
    const fits = Math.max(top - run.top, run.bottom - bottom) <= OUT_OF_LINE * usual;
    return fits ? padded(run, Math.min(top, run.top), Math.max(bottom, run.bottom)) : undefined;
  };

  return runs.map((run) => {
    if (heightOf(run) <= MARK_HEIGHT * usual) {
      const row = nearest(
        run,
        (other) =>
          other.top <= run.top &&
          other.bottom >= run.top &&
          heightOf(other) > MARK_HEIGHT * usual &&
          overlapX(other, run) <= 0,
      );
      return row ? { run: padded(run, row.top, Math.max(run.bottom, row.bottom)) } : { run, inItsLine: inItsLine(run) };
    }
    const model = hasAscenders(run)
      ? undefined
      : nearest(
          run,
          (other) =>
            hasAscenders(other) && Math.abs(body(other).height - body(run).height) <= SAME_BODY * heightOf(other),
        );
    const missing = model ? body(model).ascent - body(run).ascent : 0;
    return {
      run,
      asSmallLetters: missing > 1 ? padded(run, run.top - missing, run.bottom) : undefined,
      inItsLine: inItsLine(run),
    };
  });
}
