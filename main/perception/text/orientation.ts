/** Turns a page until its lines are level and the right way up. */
import type { LineImage, Recogniser } from '../contract.ts';
import { heightOf, widthOf } from '../../page/rect.ts';
import { turnView, type View } from '../image/view.ts';
import type { Run, Scene } from '../scene.ts';
import { bestOf, weightedQuantile } from '../../page/statistics.ts';

export interface Surveyed {
  view: View;
  scene: Scene;
}

export type Survey = (view: View) => Promise<Scene>;

const PLAINLY_LEGIBLE = 0.93;
/** Most pages are upright, so another way up must read this much better. */
const CLEARLY_BETTER = 0.06;
const LEAST_LEGIBLE = 0.7;
const SAMPLE_RUNS = 4;
/** In line heights. */
const SAMPLE_LENGTH = 10;

/** The beginnings of a few long runs of the usual size. */
function sampleOf(runs: Run[], count: number): LineImage[] {
  const usual = weightedQuantile(runs, heightOf, widthOf);
  const lengthOf = (run: Run): number => widthOf(run) / Math.max(usual, heightOf(run));
  const longest = runs.filter((run) => heightOf(run) >= 0.7 * usual).sort((a, b) => lengthOf(b) - lengthOf(a));
  return longest.slice(0, count).map((run) => {
    const [width, height] = [Math.min(widthOf(run), SAMPLE_LENGTH * heightOf(run)), heightOf(run)];
    const ink = new Uint8Array(width * height);
    for (let y = 0; y < height; y++) ink.set(run.ink.subarray(y * widthOf(run), y * widthOf(run) + width), y * width);
    return { ink, box: { x: run.left, y: run.top, width, height } };
  });
}

export async function turnUpright(start: Surveyed, survey: Survey, recogniser: Recogniser): Promise<Surveyed> {
  const { tilt, sideways } = start.scene;
  const turnedBy = async (degrees: number): Promise<Surveyed> => {
    const view = degrees === 0 ? start.view : await turnView(start.view, degrees);
    return degrees === 0 ? start : { view, scene: await survey(view) };
  };
  const legibility = async (sample: LineImage[]): Promise<number> =>
    sample.length ? recogniser.legibility(sample) : 0;

  const options: { degrees: number; score: number; page?: Surveyed }[] = [];
  for (const quarter of sideways ? [90, 0] : [0, 90]) {
    const page = await turnedBy(quarter - tilt);
    const sample = sampleOf(page.scene.runs, SAMPLE_RUNS);
    if (
      !sideways &&
      quarter === 0 &&
      (sample.length === 0 || (await legibility(sample.slice(0, 1))) >= PLAINLY_LEGIBLE)
    )
      return page;
    const upsideDown = sample.map(({ ink, box }) => ({ ink: ink.toReversed(), box }));
    options.push(
      { degrees: quarter - tilt, score: (await legibility(sample)) + (quarter === 0 ? CLEARLY_BETTER : 0), page },
      { degrees: quarter + 180 - tilt, score: await legibility(upsideDown) },
    );
    if (options.some(({ score }) => score >= PLAINLY_LEGIBLE)) break;
  }
  const best =
    bestOf(
      options.filter(({ score }) => score >= LEAST_LEGIBLE),
      ({ score }) => score,
    ) ??
    options.find(({ degrees }) => degrees === -tilt) ??
    options[0];
  return best.page ?? turnedBy(best.degrees);
}
