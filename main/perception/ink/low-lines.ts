/** A row of ^, ~ or = does not show how high its line is, and would be read as larger letters. Its neighbours do. */
import { RowIndex } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import { type SceneMaps, valueAt } from '../scene/maps.ts';
import { indexed, type IndexedRibbon, lengthOf, type Ribbon } from './ribbons.ts';

/** In ems of the neighbouring line: the highest such ink, and the furthest that the next line is. */
const LOW_INK = 0.6;
/** Type that the network finds smaller than this share of its neighbour is a caption. */
const SMALLER = 0.6;
const NEXT_LINE = 2.1;
/** Out of 255. */
const LIKELY = 160;

function inkHeight({ left, right, em, middleAt }: Ribbon, { text }: SceneMaps): number {
  const middle = Math.round(middleAt(left));
  const rows: number[] = [];
  for (let y = Math.max(0, Math.round(middle - 0.6 * em)); y < Math.min(text.height, middle + 0.6 * em); y++) {
    for (let x = Math.floor(left); x < right && rows.at(-1) !== y; x++) if (valueAt(text, x, y) > LIKELY) rows.push(y);
  }
  return (rows.at(-1) ?? 0) - (rows[0] ?? 0);
}

export function frameLowLines(ribbons: Ribbon[], maps: SceneMaps): Ribbon[] {
  const index = new RowIndex(
    ribbons.filter((ribbon) => !ribbon.faint && lengthOf(ribbon) > 2 * ribbon.em).map(indexed),
  );
  return ribbons.map((ribbon) => {
    const height = inkHeight(ribbon, maps);
    const own = indexed(ribbon);
    const around = index
      .near(own, 12 * ribbon.em, 3 * NEXT_LINE * ribbon.em)
      .filter(
        (other) =>
          other.ribbon !== ribbon &&
          height < LOW_INK * other.ribbon.em &&
          ribbon.em > SMALLER * other.ribbon.em &&
          height < LOW_INK * 1.15 * ribbon.em,
      );
    const nearest = (side: number): IndexedRibbon | undefined =>
      bestOf(
        around.filter(
          ({ top, ribbon: { em } }) => side * (top - own.top) > em / 2 && side * (top - own.top) < NEXT_LINE * em,
        ),
        ({ top }) => -Math.abs(top - own.top),
      );
    const [above, below] = [nearest(-1), nearest(1)];
    const em = (above ?? below)?.ribbon.em;
    if (!em) return ribbon;
    const between = above && below ? (above.top + below.top) / 2 : own.top;
    return { ...ribbon, em, middleAt: Math.abs(between - own.top) < em / 2 ? () => between : ribbon.middleAt };
  });
}
