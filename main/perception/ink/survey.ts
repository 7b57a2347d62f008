/** Finds the lines of a page, from what the scene network says of it. */
import { RowIndex, wholeRectOf } from '../../page/rect.ts';
import { median, quantile, weightedQuantile } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { eachStretchOver } from '../image/rows.ts';
import type { Scene } from '../scene.ts';
import { type Plane, type SceneMaps, valueAt } from '../scene/maps.ts';
import { type Core, type CoreMap, findCores } from './cores.ts';
import { cutAtRules, cutToInk } from './cutting.ts';
import { findLeftovers } from './leftovers.ts';
import { frameLowLines } from './low-lines.ts';
import { indexed, lengthOf, type Ribbon, type SizedCore, stringCores } from './ribbons.ts';
import { findRules } from './rules.ts';
import { slantOf } from './slant.ts';

/** In pixels. */
const SMALLEST_EM = 6;
const USUAL_EM = 14;
const SIZE_SAMPLES = 15;
/** In ems. A core is 0.4 thick, so one that is much thicker is two. */
const THICKEST_CORE = 0.8;
/** In ems: a shorter line down the page is one character. */
const SHORTEST_COLUMN = 1.5;
/** In ems. The size of anything shorter is unsure. */
const SHORTEST_WORD = 3;
/** In ems from a column: the strips on both sides of it. In a paragraph, more than this share of them has ink. */
const BESIDE = { from: 0.58, to: 0.78, inked: 0.3 };
/** Out of 255. */
const LIKELY = 128;
const RIBBONS_BETWEEN_PAUSES = 200;

function coreMapOf(plane: Plane, upright: boolean): CoreMap {
  const { data, width, height, step } = plane;
  if (!upright) return { data, width, area: { left: 0, top: 0, right: width * step, bottom: height * step } };
  const mirrored = new Uint8Array(data.length);
  eachStretchOver(plane, LIKELY / 2, wholeRectOf(plane), (y, left, right) => {
    for (let x = left; x < right; x++) mirrored[x * height + y] = data[y * width + x];
  });
  return { data: mirrored, width: height, area: { left: 0, top: 0, right: height * step, bottom: width * step } };
}

function coresOf(maps: SceneMaps, upright: boolean): SizedCore[] {
  const emOf = ({ middles }: Core): number => {
    const sizes = Array.from({ length: SIZE_SAMPLES }, (_, index) => {
      const [along, across] = middles[Math.floor(((index + 0.5) * middles.length) / SIZE_SAMPLES)];
      return upright ? valueAt(maps.size, across, along) : valueAt(maps.size, along, across);
    });
    return Math.max(SMALLEST_EM, median(sizes));
  };
  const cores = findCores(
    coreMapOf(upright ? maps.upright : maps.level, upright),
    (core) => core.thickness > THICKEST_CORE * emOf(core),
  );
  return cores.flat().map((core) => ({ ...core, em: emOf(core) }));
}

/** The characters of a paragraph stand over each other too, but with others close beside them. */
function standsClear({ left, right, em, middleAt }: Ribbon, { text }: SceneMaps): boolean {
  let inked = 0;
  for (let y = left; y < right; y++) {
    const hasInk = (side: number): boolean => {
      for (let away = BESIDE.from * em; away <= BESIDE.to * em; away++) {
        const x = middleAt(y) + side * away;
        if (x >= 0 && x < text.width && valueAt(text, x, y) > LIKELY) return true;
      }
      return false;
    };
    if (hasInk(-1) || hasInk(1)) inked++;
  }
  return inked < BESIDE.inked * (right - left);
}

export async function surveyInk(maps: SceneMaps, pause: Pause): Promise<Scene> {
  const cores = coresOf(maps, false);
  const usualEm = weightedQuantile(cores, ({ em }) => em, lengthOf) || USUAL_EM;

  await pause();
  const upright = withoutRepeats(
    stringCores(coresOf(maps, true))
      .flatMap((ribbon) => cutToInk(ribbon, maps, true))
      .sort((a, b) => lengthOf(b) - lengthOf(a)),
  );
  const columns = upright.filter(
    (ribbon) => lengthOf(ribbon) > SHORTEST_COLUMN * ribbon.em && standsClear(ribbon, maps),
  );
  const lines = stringCores(cores);
  const rules = await findRules(maps, usualEm, pause);
  return { maps, em: usualEm, cores, lines, columns, rules, ...slantOf(lines, upright, rules) };
}

export const wordRibbonsOf = ({ lines, columns }: Scene): Ribbon[] =>
  [...lines, ...columns].filter((ribbon) => lengthOf(ribbon) > SHORTEST_WORD * ribbon.em);

/** 0 where there is no word. */
export const smallestEmOf = (scene: Scene): number =>
  quantile(
    wordRibbonsOf(scene).map(({ em }) => em),
    0.02,
  );

/** The runs that go across the page, of the ink that no column has taken. No ink like that of text is left out. */
export async function findLevelRibbons(
  cores: SizedCore[],
  maps: SceneMaps,
  detected: Ribbon[],
  pause: Pause,
): Promise<Ribbon[]> {
  const leftovers = findLeftovers(maps, stringCores(cores));
  const ribbons: Ribbon[] = [];
  for (const [count, ribbon] of stringCores([...cores, ...leftovers]).entries()) {
    if (count % RIBBONS_BETWEEN_PAUSES === 0) await pause();
    ribbons.push(...cutToInk(ribbon, maps, false));
  }
  const others = detected.flatMap((ribbon) => cutAtRules(ribbon, maps));
  return withoutRepeats([
    ...others,
    ...frameLowLines(ribbons, maps).sort((a, b) => Number(a.faint) - Number(b.faint) || lengthOf(b) - lengthOf(a)),
  ]);
}

/** Two ribbons may have been followed over the same ink. The first keeps it. */
function withoutRepeats(ribbons: Ribbon[]): Ribbon[] {
  const kept = new RowIndex<ReturnType<typeof indexed>>();
  return ribbons.filter((ribbon) => {
    for (const { ribbon: other } of kept.near(indexed(ribbon), 0, 2 * ribbon.em)) {
      const x = (Math.max(ribbon.left, other.left) + Math.min(ribbon.right, other.right)) / 2;
      if (Math.abs(other.middleAt(x) - ribbon.middleAt(x)) > 0.55 * Math.max(other.em, ribbon.em)) continue;
      if (other.left <= ribbon.left) ribbon.left = Math.max(ribbon.left, other.right);
      else ribbon.right = Math.min(ribbon.right, other.left);
    }
    if (lengthOf(ribbon) > 0) kept.add(indexed(ribbon));
    return lengthOf(ribbon) > 0;
  });
}
