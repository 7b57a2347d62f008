/** Finds and reads the text of a page: by its ink where that works, and with the detector where it does not. */
import type { Recogniser } from '../contract.ts';
import type { Detector } from '../detection/detector.ts';
import { surveyPhoto } from '../detection/survey.ts';
import { areaOf, boundsOf, heightOf, overlapX, overlapY, type Rect, shareInside, widthOf } from '../geometry.ts';
import { measureGrain, wholeOf } from '../image/bitmap.ts';
import { scaleView, type View } from '../image/view.ts';
import { type Furniture, lineImageOf, type Run } from '../scene.ts';
import { quantile, sumOf } from '../statistics.ts';
import { type Survey, type Surveyed, turnUpright } from './orientation.ts';
import { PIECE_PIXELS, surveyInPieces } from './pieces.ts';
import { dropStrays, isSurelyText, type ReadSegment, toSegment } from './segments.ts';

export interface Tools {
  recogniser: Recogniser;
  detector: Detector;
  signal?: AbortSignal;
}

export interface ReadPage {
  view: View;
  segments: ReadSegment[];
  furniture: Furniture;
}

/** Screens and clean scans have at least this share of pixels equal to their neighbour. */
const FLAT = 0.55;
/** Where this share of all changes are slight, compression or a sensor has left noise. */
const LOSSY = 0.25;
/** In pixels: a line this high loses nothing in a reduced copy. */
const AMPLE_HEIGHT = 24;
const MAX_PHOTO_SHORT_SIDE = 3200;
/** The share of the ink that must read well for the detector not to be tried. */
const WELL_READ = 0.6;
const MIN_PICTURE_AREA = 96 * 96;

const shortSide = ({ pixels }: View): number => Math.min(pixels.width, pixels.height);
const lengthOf = (rect: Rect): number => widthOf(rect) / Math.max(heightOf(rect), 8);
const amountRead = (segments: ReadSegment[]): number =>
  sumOf(segments.filter((segment) => isSurelyText(segment) || segment.foreignScript), lengthOf);

async function readRuns(runs: Run[], { recogniser, signal }: Tools): Promise<ReadSegment[]> {
  const lines = await recogniser.read(runs.map(lineImageOf), signal);
  return runs.flatMap((run, index) => toSegment(run, lines[index]) ?? []);
}

/** A page that is huge both ways is read from a reduced copy, if its smallest text can spare the pixels. */
async function surveyAtFittingSize(view: View, survey: Survey): Promise<Surveyed> {
  const scale = Math.max(Math.sqrt(PIECE_PIXELS / areaOf(wholeOf(view.pixels))), 2000 / shortSide(view));
  if (scale < 0.75) {
    const reduced = await scaleView(view, 0.99 * scale);
    const scene = await survey(reduced);
    const heights = scene.runs.filter((run) => widthOf(run) > 3 * heightOf(run)).map(heightOf);
    if (scene.runs.length > 0 && (heights.length === 0 || quantile(heights, 0.02) >= AMPLE_HEIGHT)) return { view: reduced, scene };
  }
  return { view, scene: await survey(view) };
}

function mergeOverlapping(rects: Rect[]): Rect[] {
  return rects.reduce<Rect[]>((merged, rect) => {
    const meets = (other: Rect): boolean => overlapX(rect, other) > 0 && overlapY(rect, other) > 0;
    return [...merged.filter((other) => !meets(other)), boundsOf([rect, ...merged.filter(meets)])];
  }, []);
}

async function readPictures({ view, scene }: Surveyed, known: ReadSegment[], tools: Tools): Promise<ReadSegment[]> {
  const runs: Run[] = [];
  for (const picture of mergeOverlapping(scene.pictures).filter((area) => areaOf(area) >= MIN_PICTURE_AREA)) {
    runs.push(...(await surveyPhoto(tools.detector, view.pixels, picture, tools.signal)).runs);
  }
  const isNew = (run: Run): boolean => !known.some((other) => shareInside(run, other) > 0.3 || shareInside(other, run) > 0.5);
  return (await readRuns(runs.filter(isNew), tools)).filter(isSurelyText);
}

async function readByInk(source: View, lossy: boolean, tools: Tools): Promise<ReadPage & { wellRead: boolean }> {
  const survey: Survey = ({ pixels }) => surveyInPieces(pixels, lossy, tools.signal);
  const page = await turnUpright(await surveyAtFittingSize(source, survey), survey, tools.recogniser);
  const { runs, pictures } = page.scene;
  const segments = dropStrays(await readRuns(runs, tools));
  const isPlain = runs.length === 0 && pictures.length === 0;
  const wellRead = isPlain || amountRead(segments) > WELL_READ * sumOf(runs.filter((run) => lengthOf(run) > 2), lengthOf);
  if (wellRead) segments.push(...await readPictures(page, segments, tools));
  return { view: page.view, segments, furniture: page.scene, wellRead };
}

async function readByDetector(source: View, tools: Tools): Promise<ReadPage> {
  const survey: Survey = ({ pixels }) => surveyPhoto(tools.detector, pixels, wholeOf(pixels), tools.signal);
  const scale = MAX_PHOTO_SHORT_SIDE / shortSide(source);
  const start = scale < 1 ? await scaleView(source, scale) : source;
  const { view, scene } = await turnUpright({ view: start, scene: await survey(start) }, survey, tools.recogniser);
  return { view, segments: dropStrays(await readRuns(scene.runs, tools)), furniture: scene };
}

export async function readPage(view: View, tools: Tools): Promise<ReadPage> {
  const { equal, slight } = measureGrain(view.pixels);
  if (equal < FLAT) return readByDetector(view, tools);
  const byInk = await readByInk(view, slight > LOSSY * (1 - equal), tools);
  if (byInk.wellRead) return byInk;
  const detected = await readByDetector(view, tools);
  // Shapes that the detector does not take for text at all are a logo or a drawing.
  const inkIsBetter = amountRead(byInk.segments) > 0 ? amountRead(byInk.segments) >= 0.9 * amountRead(detected.segments)
    : amountRead(detected.segments) === 0 && detected.segments.length > 0;
  return inkIsBetter && byInk.segments.length > 0 ? byInk : detected;
}
