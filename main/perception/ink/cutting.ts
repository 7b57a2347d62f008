/** Cuts ribbons to the ink along them: a run ends at a wide gap, at a rule or an icon, and where its core does. */
import { INK_KINDS, type SceneMaps, valueAt } from '../scene/maps.ts';
import type { Ribbon } from './ribbons.ts';

/** In ems from the ribbon: the rows that only its own letters reach, and those that a rule must cross to part it. */
const ROWS = { above: 0.42, below: 0.52, rule: 0.66 };
/** In ems: the gap that ends a run anywhere, one where the network sees no line, and one with a rule or an icon in it. */
const GAP = { widest: 1.7, unlined: 0.88, afterSign: 1.05, parted: 0.2 };
/** In ems: how far a ribbon is followed beyond its cores, and the widest gap that is passed there. */
const BEYOND = { level: { reach: 1.5, gap: 0.45 }, upright: { reach: 12, gap: 1 } };
/** Likelihoods out of 255. */
const LIKELY = { ink: 140, line: 90 };
const [ICON, RULE] = (['icon', 'rule'] as const).map((kind) => INK_KINDS.indexOf(kind));

type Finding = 'text' | 'rule' | 'icon' | 'nothing';

function findingAt(maps: SceneMaps, { em, middleAt }: Ribbon, along: number, upright: boolean): Finding {
  const { text, other, kind } = maps;
  const across = upright ? text.width : text.height;
  const step = upright ? 1 : text.width;
  const start = upright ? along * text.width : along;
  const middle = middleAt(along);
  const rowAt = (ems: number): number => Math.min(across - 1, Math.max(0, Math.round(middle + ems * em)));
  for (let row = rowAt(-ROWS.above), last = rowAt(ROWS.below); row <= last; row++)
    if (text.data[start + row * step] > LIKELY.ink) return 'text';
  let [ruled, drawn] = [0, 0];
  const [first, last] = [rowAt(-ROWS.rule), rowAt(ROWS.rule)];
  for (let row = first; row <= last; row++) {
    if (other.data[start + row * step] <= LIKELY.ink) continue;
    const found = upright ? valueAt(kind, row, along) : valueAt(kind, along, row);
    if (found === RULE) ruled++;
    else if (found === ICON) drawn++;
  }
  return ruled > 0.7 * (last - first) ? 'rule' : drawn > 0.25 * (last - first) ? 'icon' : 'nothing';
}

export function cutToInk(ribbon: Ribbon, maps: SceneMaps, upright: boolean): Ribbon[] {
  const { em, middleAt } = ribbon;
  const [length, breadth] = upright ? [maps.text.height, maps.text.width] : [maps.text.width, maps.text.height];
  const isLined = (along: number): boolean => {
    const across = Math.min(breadth - 1, Math.max(0, middleAt(along)));
    return (upright ? valueAt(maps.upright, across, along) : valueAt(maps.level, along, across)) > LIKELY.line;
  };
  const pieces: Ribbon[] = [];
  let [isParted, wasLined] = [false, false];
  const beyond = upright ? BEYOND.upright : BEYOND.level;
  const end = Math.min(length, ribbon.right + beyond.reach * em);
  for (let x = Math.max(0, Math.floor(ribbon.left - beyond.reach * em)); x < end; x++) {
    const finding = findingAt(maps, ribbon, x, upright);
    isParted ||= finding === 'rule' || finding === 'icon';
    if (finding !== 'text') continue;
    const last = pieces.at(-1);
    const gap = last ? (x - last.right) / em : Infinity;
    const isOutside = x >= ribbon.right || (last !== undefined && last.right <= ribbon.left);
    // Down a column, punctuation leaves most of its place empty.
    const isUnlined = !upright && gap > (wasLined ? GAP.unlined : GAP.afterSign) && !isLined(x - (gap * em) / 2);
    if (!last || gap > GAP.widest || (isParted && gap > GAP.parted) || isUnlined || (isOutside && gap > beyond.gap)) {
      pieces.push({ ...ribbon, left: x, right: x + 1 });
      wasLined = false;
    } else last.right = x + 1;
    wasLined ||= isLined(x);
    isParted = false;
  }
  return pieces.filter(({ left, right }) => right > ribbon.left && left < ribbon.right);
}

/** For a ribbon whose ink the network may have missed. */
export function cutAtRules(ribbon: Ribbon, maps: SceneMaps): Ribbon[] {
  const pieces = [{ ...ribbon }];
  const end = Math.min(maps.text.width, ribbon.right - ribbon.em);
  for (let x = Math.max(0, Math.ceil(ribbon.left + ribbon.em)); x < end; x++) {
    if (findingAt(maps, ribbon, x, false) !== 'rule') continue;
    pieces[pieces.length - 1].right = x - 1;
    pieces.push({ ...ribbon, left: x + 2 });
  }
  return pieces.filter(({ left, right }) => right - left > ribbon.em / 3);
}
