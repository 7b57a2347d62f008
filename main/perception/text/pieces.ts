/** Surveys a page of any size at full resolution, a piece at a time, so that memory stays bounded. */
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { centreY, heightOf, move, type Rect } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { cutBitmap } from '../image/bitmap.ts';
import { surveyInk } from '../ink/survey.ts';
import type { Run, Scene } from '../scene.ts';

/** Enough for A4 at 300 dpi in one piece. */
export const PIECE_PIXELS = 9_000_000;
const MAX_PIECE_WIDTH = 12_000;
/** Pieces overlap, so that a line up to twice this high is whole in the piece that holds its middle. */
const OVERLAP = 120;
const SEAM_SEARCH = 600;

/** Lines cannot be told apart along their length, so very wide pages are cut where a column is emptiest. */
function findSeams(pixels: Pixels): number[] {
  const busyness = (x: number): number => {
    let changes = 0;
    for (let at = x; at < pixels.width * pixels.height; at += pixels.width) {
      for (const step of [-4, -2, 2, 4]) if (colourAt(pixels, at) !== colourAt(pixels, at + step)) changes++;
    }
    return changes;
  };
  const seams = [0];
  for (let last = 0; pixels.width - last > MAX_PIECE_WIDTH; seams.push(last)) {
    const first = last + MAX_PIECE_WIDTH - 2 * SEAM_SEARCH;
    last = bestOf(
      Array.from({ length: SEAM_SEARCH }, (_, step) => first + step),
      (x) => -busyness(x),
    ) as number;
  }
  return [...seams, pixels.width];
}

function planPieces(pixels: Pixels): Rect[] {
  const { width, height } = pixels;
  if (width * height <= PIECE_PIXELS) return [{ left: 0, top: 0, right: width, bottom: height }];
  const seams = findSeams(pixels);
  const count = Math.ceil(height / (PIECE_PIXELS / Math.min(width, MAX_PIECE_WIDTH) - 2 * OVERLAP));
  const edge = (row: number): number => Math.round((height * row) / count);
  return seams.slice(1).flatMap((right, column) =>
    Array.from({ length: count }, (_, row) => ({
      left: seams[column],
      right,
      top: edge(row),
      bottom: edge(row + 1),
    })),
  );
}

const withParts = (runs: Run[]): Run[] => runs.flatMap((run) => [run, ...withParts(run.parts ?? [])]);

export async function surveyInPieces(pixels: Pixels, lossy: boolean, pause: Pause): Promise<Scene> {
  const scenes: Scene[] = [];
  for (const own of planPieces(pixels)) {
    await pause();
    const top = Math.max(0, own.top - OVERLAP);
    const bitmap = cutBitmap(pixels, { ...own, top, bottom: Math.min(pixels.height, own.bottom + OVERLAP) });
    const scene = await surveyInk(bitmap, lossy, pause);
    for (const rect of [...withParts(scene.runs), ...scene.rules, ...scene.surfaces, ...scene.pictures])
      move(rect, own.left, top);
    for (const rect of [...scene.rules, ...scene.surfaces]) {
      rect.top = Math.max(rect.top, own.top);
      rect.bottom = Math.min(rect.bottom, own.bottom);
    }
    scenes.push({ ...scene, runs: scene.runs.filter((run) => centreY(run) >= own.top && centreY(run) < own.bottom) });
  }
  const { tilt, sideways } = bestOf(scenes, ({ runs }) => runs.length) as Scene;
  return {
    tilt,
    sideways,
    runs: scenes.flatMap(({ runs }) => runs),
    rules: scenes.flatMap(({ rules }) => rules).filter((rule) => heightOf(rule) > 0),
    surfaces: scenes.flatMap(({ surfaces }) => surfaces).filter((surface) => heightOf(surface) > 0),
    pictures: scenes.flatMap(({ pictures }) => pictures),
  };
}
