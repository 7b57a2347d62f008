/** Finds and reads the text of a page: the scene is separated first, and only then are lines formed and read. */
import type { Pixels } from '../../page/pixels.ts';
import { type Rect, RowIndex, shareInside, toBox, widthOf } from '../../page/rect.ts';
import { sumOf } from '../../page/statistics.ts';
import { detectRibbons } from '../detection/survey.ts';
import { isLossy, isPhoto, isStatic, measureGrain } from '../image/grain.ts';
import { withoutHalftones } from '../image/halftone.ts';
import { type View, viewOf } from '../image/view.ts';
import { findFurniture } from '../ink/furniture.ts';
import { liftRuns } from '../ink/lifting.ts';
import { findLevelRibbons, surveyInk } from '../ink/survey.ts';
import type { Furniture } from '../scene.ts';
import type { SceneMaps } from '../scene/maps.ts';
import { drawMaps } from '../scene/picture.ts';
import { separate } from '../scene/separate.ts';
import { timed } from '../stages.ts';
import { type Survey, type Surveyed, turnUpright } from './orientation.ts';
import { readColumn, readRuns, type Tools } from './runs.ts';
import { lookAgain } from './second-look.ts';
import { isSurelyText, type ReadSegment } from './segments.ts';
import { surveyAtFittingSize } from './sizing.ts';
import { sortStrays } from './strays.ts';

export interface PageText {
  view: View;
  maps: SceneMaps;
  segments: ReadSegment[];
  /** Ink that looks like text, and could not be read. */
  unread: Rect[];
  furniture: Furniture;
}

const USUAL_EM = 14;

/** The share of the text that must read well for the detector not to be tried. */
const WELL_READ = 0.8;

const lengthOf = (segment: ReadSegment): number => widthOf(segment) / (segment.size ?? USUAL_EM);

const surveyWith =
  ({ networks, pause }: Tools): Survey =>
  async ({ pixels }) =>
    surveyInk(await separate(pixels, networks, pause), pause);

function isWellRead(read: ReadSegment[]): boolean {
  const long = read.filter((segment) => lengthOf(segment) > 2);
  return (
    sumOf(
      long.filter((segment) => isSurelyText(segment) || segment.foreignScript),
      lengthOf,
    ) >
    WELL_READ * sumOf(long, lengthOf)
  );
}

function withoutText(maps: SceneMaps, taken: Rect[]): SceneMaps {
  if (taken.length === 0) return maps;
  const { width, height } = maps.text;
  const data = maps.text.data.slice();
  for (const { left, top, right, bottom } of taken) {
    for (let y = Math.max(0, top - 2); y < Math.min(height, bottom + 2); y++)
      data.fill(0, y * width + Math.max(0, left - 2), y * width + Math.min(width, right + 2));
  }
  return { ...maps, text: { ...maps.text, data } };
}

/** Columns come first, since the ink of one that does not read is given back to the lines across. */
async function readScene(
  { view: { pixels }, scene }: Surveyed,
  tools: Tools,
  isPhotographed: boolean = false,
): Promise<ReadSegment[]> {
  const columns: ReadSegment[] = [];
  for (const ribbon of scene.columns) {
    const [run] = liftRuns([ribbon], { pixels, maps: scene.maps, upright: true });
    const segment = run && (await readColumn(run, tools));
    if (segment) columns.push(segment);
  }
  const maps = withoutText(scene.maps, columns);
  // On a photo, the detector follows bent lines better. The network adds what it missed.
  const detected = isPhotographed && !scene.sideways ? await detectRibbons(tools.networks, pixels, tools.pause) : [];
  const ribbons = await findLevelRibbons(scene.cores, maps, detected, tools.pause);
  const runs = await readRuns(liftRuns(ribbons, { pixels, maps }), tools);
  await tools.trace?.(
    'runs',
    pixels,
    runs.map((run) => ({ box: toBox(run), colour: run.faint ? 'orange' : 'green' })),
  );
  return [...runs, ...columns];
}

export async function readPage(source: View, tools: Tools): Promise<PageText> {
  const { pause, trace } = tools;
  const smooth = await withoutHalftones(source, pause);
  const grain = measureGrain(source.pixels);
  const survey = surveyWith(tools);
  const upright = await turnUpright(await surveyAtFittingSize(smooth, survey, tools), survey, tools);
  const { view, scene } = upright;
  const wear = { isCrisp: !isLossy(grain) && !isPhoto(grain), isLossy: isLossy(grain) };
  const { surfaceUnder, ...furniture } = await timed('furniture', () => findFurniture(scene, view.pixels, wear, pause));
  await trace?.('scene', drawMaps(view.pixels, scene.maps));

  const read = await readScene(upright, tools, isPhoto(grain));
  const first = sortStrays(isStatic(grain) ? read.filter(isSurelyText) : read);
  const needsSecondLook =
    !isPhoto(grain) && grain.equal < 1 && (isLossy(grain) || !isWellRead([...first.segments, ...first.unread]));
  const segments = needsSecondLook ? await lookAgain(upright, first.segments, tools) : first.segments;
  const placed = new RowIndex<Rect>(segments);
  const unread = first.unread.filter(
    (rect) => !placed.near(rect, 0, 0).some((other) => shareInside(rect, other) > 0.3),
  );

  for (const segment of segments) segment.surface = surfaceUnder(segment);
  await trace?.('furniture', view.pixels, [
    ...furniture.surfaces.map((surface) => ({ box: toBox(surface), colour: 'blue' })),
    ...furniture.rules.map((rule) => ({ box: toBox(rule), colour: 'orange' })),
  ]);
  return { view, maps: scene.maps, segments, unread, furniture };
}

export async function readLevelText(pixels: Pixels, tools: Tools): Promise<ReadSegment[]> {
  const scene = await surveyWith(tools)(viewOf(pixels));
  return sortStrays(await readScene({ view: viewOf(pixels), scene: { ...scene, columns: [] } }, tools)).segments;
}
