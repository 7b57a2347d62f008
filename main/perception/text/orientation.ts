/** Turns a page until its lines are level and the right way up. */
import { bestOf } from '../../page/statistics.ts';

import { turnView, type View } from '../image/view.ts';
import { liftRuns } from '../ink/lifting.ts';
import { lengthOf } from '../ink/ribbons.ts';
import { lineImageOf, type Run, type Scene } from '../scene.ts';
import type { Tools } from './runs.ts';
import { readDownwards, setInARow, upsideDown } from './turning.ts';

export interface Surveyed {
  view: View;
  scene: Scene;
}

export type Survey = (view: View) => Promise<Scene>;

/** Mean confidences. Most pages are upright, so another way up must read clearly better. */
const PLAINLY_LEGIBLE = 0.93;
const CLEARLY_BETTER = 0.06;
const LEAST_LEGIBLE = 0.7;
const SAMPLE_RUNS = 4;
/** In ems. */
const SAMPLE_LENGTH = 10;

function sampleOf({ view, scene }: Surveyed): Run[] {
  const { maps, lines, columns, sideways } = scene;
  const longest = (sideways ? columns : lines)
    .toSorted((a, b) => lengthOf(b) / b.em - lengthOf(a) / a.em)
    .slice(0, SAMPLE_RUNS);
  const beginnings = longest.map((line) => ({
    ...line,
    right: Math.min(line.right, line.left + SAMPLE_LENGTH * line.em),
  }));
  return [...liftRuns(beginnings, { pixels: view.pixels, maps, upright: sideways })];
}

/** In degrees clockwise. */
async function quarterTurnOf(page: Surveyed, { recogniser, pause }: Tools): Promise<number> {
  const { sideways } = page.scene;
  const sample = sampleOf(page);
  const legibility = (lines: Run[]): Promise<number> => recogniser.legibility(lines.map(lineImageOf), pause);
  if (sample.length === 0 || (!sideways && (await legibility(sample.slice(0, 1))) >= PLAINLY_LEGIBLE)) return 0;
  const ways: [number, Run[]][] = sideways
    ? [
        [0, sample.map(setInARow)],
        [270, sample.map(readDownwards)],
        [90, sample.map(readDownwards).map(upsideDown)],
      ]
    : [
        [0, sample],
        [180, sample.map(upsideDown)],
      ];
  const scores: [number, number][] = [];
  for (const [degrees, lines] of ways)
    scores.push([degrees, (await legibility(lines)) + (degrees === 0 ? CLEARLY_BETTER : 0)]);
  return (
    bestOf(
      scores.filter(([, score]) => score >= LEAST_LEGIBLE),
      ([, score]) => score,
    )?.[0] ?? 0
  );
}

export async function turnUpright(start: Surveyed, survey: Survey, tools: Tools): Promise<Surveyed> {
  const degrees = (await quarterTurnOf(start, tools)) - start.scene.tilt;
  if (degrees === 0) return start;
  const view = await turnView(start.view, degrees);
  return { view, scene: await survey(view) };
}
