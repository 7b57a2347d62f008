/** Finds and reads the text of a page: by its ink where that works, and with the detector where it does not. */
import type { Pixels } from '../../page/pixels.ts';
import { areaOf, heightOf, type Rect, toBox, widthOf } from '../../page/rect.ts';
import { quantile, sumOf } from '../../page/statistics.ts';
import { surveyPhoto } from '../detection/survey.ts';
import { measureGrain, wholeOf } from '../image/bitmap.ts';
import { scaleView, type View } from '../image/view.ts';
import type { Furniture } from '../scene.ts';
import type { Outline } from '../trace.ts';
import { type Survey, type Surveyed, turnUpright } from './orientation.ts';
import { addFromPictures } from './pictures.ts';
import { PIECE_PIXELS, surveyInPieces } from './pieces.ts';
import { readRuns, type Tools } from './runs.ts';
import { isRead, isSurelyText, type ReadSegment } from './segments.ts';
import { dropStrays } from './strays.ts';

export interface ReadPage {
  view: View;
  segments: ReadSegment[];
  furniture: Furniture;
}

interface Wear {
  lossy: boolean;
  hasPhoto: boolean;
}

/** Screens and clean scans have at least this share of pixels equal to their neighbour. */
const FLAT = 0.55;
/** With this share of even stretches, a picture is a screen with a photo on it. */
const PARTLY_FLAT = 0.05;
/** Where this share of all changes are slight, compression or a sensor has left noise. */
const LOSSY = 0.25;
/** A window's shadow changes slightly too, but not beside the letters. */
const RINGING = 0.06;
/** Heavy compression leaves more than slight changes, and this share of them are ripples. */
const RIPPLED = 0.15;
/** In pixels: a line this high loses nothing in a reduced copy. */
const AMPLE_HEIGHT = 24;
const MAX_PHOTO_SHORT_SIDE = 3200;
/** The share of the ink that must read well for the detector not to be tried. */
const WELL_READ = 0.6;
const MIN_PICTURE_HEIGHT = 32;

const shortSide = ({ pixels }: View): number => Math.min(pixels.width, pixels.height);
const lengthOf = (rect: Rect): number => widthOf(rect) / Math.max(heightOf(rect), 8);
const amountRead = (segments: ReadSegment[]): number =>
  sumOf(
    segments.filter((segment) => isSurelyText(segment) || segment.foreignScript),
    lengthOf,
  );

/** A page that is huge both ways is read from a reduced copy, if its smallest text can spare the pixels. */
async function surveyAtFittingSize(view: View, survey: Survey): Promise<Surveyed> {
  const scale = Math.max(Math.sqrt(PIECE_PIXELS / areaOf(wholeOf(view.pixels))), 2000 / shortSide(view));
  if (scale < 0.75) {
    const reduced = await scaleView(view, 0.99 * scale);
    const scene = await survey(reduced);
    const heights = scene.runs.filter((run) => widthOf(run) > 3 * heightOf(run)).map(heightOf);
    if (scene.runs.length > 0 && (heights.length === 0 || quantile(heights, 0.02) >= AMPLE_HEIGHT))
      return { view: reduced, scene };
  }
  return { view, scene: await survey(view) };
}

async function traceScene({ view, scene }: Surveyed, { trace }: Tools): Promise<void> {
  const outlined = (rects: Rect[], colour: string): Outline[] => rects.map((rect) => ({ box: toBox(rect), colour }));
  await trace?.('surfaces', view.pixels, [
    ...outlined(scene.surfaces, 'blue'),
    ...outlined(scene.rules, 'orange'),
    ...outlined(scene.pictures, 'purple'),
  ]);
  await trace?.('runs', view.pixels, outlined(scene.runs, 'green'));
}

async function readByInk(
  source: View,
  { lossy, hasPhoto }: Wear,
  tools: Tools,
): Promise<ReadPage & { wellRead: boolean }> {
  const survey: Survey = ({ pixels }) => surveyInPieces(pixels, lossy, tools.pause);
  const { view, scene } = await turnUpright(await surveyAtFittingSize(source, survey), survey, tools.recogniser);
  await traceScene({ view, scene }, tools);
  const all = await readRuns(scene.runs, tools);
  const segments = dropStrays(all);
  const isPlain = scene.runs.length === 0 && scene.pictures.length === 0;
  const wellRead =
    isPlain ||
    amountRead(segments) >
      WELL_READ *
        sumOf(
          all.filter((run) => lengthOf(run) > 2),
          lengthOf,
        );
  const unread = all.filter(
    (segment) => !isRead(segment) && !segment.foreignScript && heightOf(segment) >= MIN_PICTURE_HEIGHT,
  );
  // Noise can hide a line from the survey of the ink, so there the detector looks the whole page over.
  const pictures = hasPhoto || lossy ? [wholeOf(view.pixels)] : [...scene.pictures, ...unread];
  return {
    view,
    segments: wellRead ? await addFromPictures(view, pictures, segments, tools) : segments,
    furniture: scene,
    wellRead,
  };
}

async function readByDetector(source: View, tools: Tools): Promise<ReadPage> {
  const survey: Survey = ({ pixels }) => surveyPhoto(tools.detector, pixels, wholeOf(pixels), tools.pause);
  const scale = MAX_PHOTO_SHORT_SIDE / shortSide(source);
  const start = scale < 1 ? await scaleView(source, scale) : source;
  const { view, scene } = await turnUpright({ view: start, scene: await survey(start) }, survey, tools.recogniser);
  await traceScene({ view, scene }, tools);
  return { view, segments: dropStrays(await readRuns(scene.runs, tools)), furniture: scene };
}

export async function readPage(view: View, tools: Tools): Promise<ReadPage> {
  const { equal, even, slight, ringing, ripples } = measureGrain(view.pixels);
  const isGrainy = slight > LOSSY * (1 - equal);
  const lossy = (isGrainy && ringing > RINGING) || ripples > RIPPLED * (1 - equal);
  // A close crop of dense text has few equal neighbours either, but no noise.
  const hasPhoto = equal < FLAT && (isGrainy || equal < FLAT / 2);
  if (hasPhoto && even < PARTLY_FLAT) return readByDetector(view, tools);
  const byInk = await readByInk(view, { lossy, hasPhoto }, tools);
  if (byInk.wellRead) return byInk;
  const detected = await readByDetector(view, tools);
  // Shapes that the detector does not take for text at all are a logo or a drawing.
  const inkIsBetter =
    amountRead(byInk.segments) > 0
      ? amountRead(byInk.segments) >= 0.9 * amountRead(detected.segments)
      : amountRead(detected.segments) === 0 && detected.segments.length > 0;
  return inkIsBetter && byInk.segments.length > 0 ? byInk : detected;
}

export async function readLevelText(pixels: Pixels, tools: Tools): Promise<ReadSegment[]> {
  return dropStrays(await readRuns((await surveyInPieces(pixels, true, tools.pause)).runs, tools));
}
