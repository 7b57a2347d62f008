/** Chooses the size at which a page is read. Time goes by its pixels, and large type can spare most of them. */
import { lettersOf } from '../../page/characters.ts';
import { sumOf } from '../../page/statistics.ts';
import { padView, scaleView, type View } from '../image/view.ts';
import { liftRuns } from '../ink/lifting.ts';
import { PIECE_PIXELS } from '../ink/pieces.ts';
import { lengthOf } from '../ink/ribbons.ts';
import { smallestEmOf, wordRibbonsOf } from '../ink/survey.ts';
import type { Survey, Surveyed } from './orientation.ts';
import { readRuns, type Tools } from './runs.ts';

/** Ems in pixels: the least of a reduced copy's small print and of its other text, a handy one, and the largest that is known well. */
const EM = { smallPrint: 12, least: 16, handy: 36, largest: 56 };
/** A picture with a shorter side may be cropped to its ink, and shows too little background to tell letters from it. */
const CLOSE_CROP = 48;
/** A page is tried at half its size from the short side of A4 at 300 dpi, and at less if the second is left of it. */
const SHORT_SIDE = { ample: 2400, left: 2000 };
/** Small print is at most this share of all lines. What is smaller still may be a photo's texture, so a few are read to tell. */
const TEXTURE = { share: 0.1, tried: 6, confidence: 0.7, letters: 3 };

async function isTooSmall({ view, scene }: Surveyed, tools: Tools): Promise<boolean> {
  const all = wordRibbonsOf(scene);
  const small = all.filter(({ em }) => em < EM.least);
  if (sumOf(small, lengthOf) >= TEXTURE.share * sumOf(all, lengthOf)) return true;
  const longest = small
    .filter((ribbon) => ribbon.em < EM.smallPrint && scene.lines.includes(ribbon))
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .slice(0, TEXTURE.tried);
  const read = await readRuns(liftRuns(longest, { pixels: view.pixels, maps: scene.maps }), tools);
  return read.some(
    ({ text, confidence }) => confidence >= TEXTURE.confidence && lettersOf(text).length >= TEXTURE.letters,
  );
}

export async function surveyAtFittingSize(view: View, survey: Survey, tools: Tools): Promise<Surveyed> {
  const surveyed = async (resized: View): Promise<Surveyed> => ({ view: resized, scene: await survey(resized) });
  const { width, height } = view.pixels;
  const side = Math.min(width, height);
  if (side < CLOSE_CROP) return surveyed(await padView(view, CLOSE_CROP / 2));
  if (side >= SHORT_SIDE.ample) {
    const fitting = 0.99 * Math.max(Math.sqrt(PIECE_PIXELS / (width * height)), SHORT_SIDE.left / side);
    const reduced = await surveyed(await scaleView(view, Math.min(0.5, fitting)));
    if (!(await isTooSmall(reduced, tools))) return reduced;
  }
  const whole = await surveyed(view);
  const smallest = smallestEmOf(whole.scene);
  return smallest > EM.largest ? surveyed(await scaleView(view, EM.handy / smallest)) : whole;
}
