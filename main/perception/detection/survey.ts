/** Finds the runs of text in an area with the detector. */
import type { Pixels } from '../../page/pixels.ts';
import type { Rect } from '../../page/rect.ts';
import type { Pause } from '../contract.ts';
import type { Run, Scene } from '../scene.ts';
import type { Detector } from './detector.ts';
import { liftRuns } from './lifting.ts';
import { findRibbons, runsUpright, slantOf } from './ribbons.ts';

export async function surveyPhoto(detector: Detector, pixels: Pixels, area: Rect, pause: Pause): Promise<Scene> {
  const ribbons = findRibbons(await detector.detect(pixels, area, pause), area);
  const runs: Run[] = [];
  for (const ribbon of ribbons.filter((candidate) => !runsUpright(candidate))) {
    await pause();
    runs.push(...liftRuns(pixels, ribbon));
  }
  return { runs, rules: [], surfaces: [], pictures: [], ...slantOf(ribbons) };
}
