/** Tells from its lines how a page lies. */
import { heightOf, type Rect, widthOf } from '../../page/rect.ts';
import { sumOf, weightedQuantile } from '../../page/statistics.ts';
import type { Slant } from '../scene.ts';
import { lengthOf, type Ribbon } from './ribbons.ts';

/** In ems: a word, and a line that is long enough to show its direction. */
const LONG = { word: 2, line: 7 };
/** A page lies on its side only if the words across it come to less than this share of those along it. */
const FEW_ACROSS = 0.2;
/** In degrees. */
const LEAST_TILT = 0.3;
/** In ems. Level rules show that the page is level, however its labels slant, if one is this long or they outmeasure its lines. */
const LONG_RULE = 15;

const angleOf = ({ left, right, middleAt }: Ribbon): number =>
  (Math.atan2(middleAt(right) - middleAt(left), right - left) * 180) / Math.PI;
const longerThan = (ems: number, ribbons: Ribbon[]): Ribbon[] =>
  ribbons.filter((ribbon) => lengthOf(ribbon) > ems * ribbon.em);

export function slantOf(level: Ribbon[], upright: Ribbon[], rules: Rect[]): Slant {
  const [across, down] = [level, upright].map((ribbons) => sumOf(longerThan(LONG.word, ribbons), lengthOf));
  const sideways = across < FEW_ACROSS * down;
  const lines = longerThan(LONG.line, sideways ? upright : level);
  const tilt = (sideways ? -1 : 1) * weightedQuantile(lines, angleOf, lengthOf);
  const em = weightedQuantile(lines, (line) => line.em, lengthOf);
  const spanOf = (rule: Rect): number => Math.max(widthOf(rule), heightOf(rule));
  const slope = Math.abs(Math.tan((tilt * Math.PI) / 180));
  const levelRules = rules.filter((rule) => Math.min(widthOf(rule), heightOf(rule)) < 0.5 * slope * spanOf(rule));
  const liesLevel =
    levelRules.some((rule) => spanOf(rule) > LONG_RULE * em) || sumOf(levelRules, spanOf) > 2 * sumOf(lines, lengthOf);
  return { tilt: Math.abs(tilt) < LEAST_TILT || liesLevel ? 0 : tilt, sideways };
}
