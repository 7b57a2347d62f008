/** Finds what divides the text of an upright page: its backgrounds and its rules. */
import type { Pixels } from '../../page/pixels.ts';
import { heightOf, overlapX, overlapY, type Rect, RowIndex, widthOf } from '../../page/rect.ts';
import { sumOf } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import type { Scene } from '../scene.ts';
import type { Core } from './cores.ts';
import { type Backgrounds, findBackgrounds, type PagePiece } from './pieces.ts';
import { findRules } from './rules.ts';
import { settleStrokes } from './strokes.ts';

const isLevel = (rule: Rect): boolean => widthOf(rule) > heightOf(rule);

/** In ems: a label's middle is further from the line under it. */
const ON_A_LINE = 0.6;

function liesOn({ left, right, middles }: Core, line: Rect, em: number): boolean {
  const [, y] = middles[middles.length >> 1];
  return left > line.left - em && right < line.right + em && Math.abs(y - line.top) < ON_A_LINE * em;
}

/** In a crisp picture it also corrects the scene, whose rules are then known to the pixel. */
export async function findFurniture(
  scene: Scene,
  pixels: Pixels,
  wear: { isCrisp: boolean; isLossy: boolean },
  pause: Pause,
): Promise<Backgrounds & { rules: Rect[] }> {
  if (!wear.isCrisp) return { ...(await findBackgrounds(pixels, wear.isLossy, pause)), rules: scene.rules };
  const exact: Rect[] = [];
  const backgrounds = await findBackgrounds(pixels, false, pause, async (piece: PagePiece) => {
    const { rules, cores, dashed } = await settleStrokes(piece, scene.maps, scene.em, pause);
    for (const rule of rules) exact.push(rule);
    scene.cores = scene.cores.filter((core) => !dashed.some((line) => liesOn(core, line, scene.em)));
    for (const core of cores) scene.cores.push(core);
  });
  const known = new RowIndex(exact);
  // The network also sees rules that are dashed, or too faint to stand out.
  const isNew = (rule: Rect): boolean => {
    const along = known.near(rule, 1, 1).filter((other) => isLevel(other) === isLevel(rule));
    return (
      sumOf(along, (other) => (isLevel(rule) ? overlapX : overlapY)(rule, other)) <
      0.5 * Math.max(widthOf(rule), heightOf(rule))
    );
  };
  return {
    ...backgrounds,
    rules: [
      ...exact,
      ...(await findRules(scene.maps, scene.em, pause)).filter(isNew).map((rule) => ({ ...rule, inexact: true })),
    ],
  };
}
