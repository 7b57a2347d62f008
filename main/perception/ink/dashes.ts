/** Finds dashed and dotted lines that were drawn. The scene network takes them for typed hyphens and full stops. */
import { boundsOf, byLeft, centreY, grown, heightOf, type Rect, RowIndex, widthOf } from '../../page/rect.ts';
import { groupBy, median, splitWhere } from '../../page/statistics.ts';
import type { Figure } from './typed-signs.ts';

/** In ems. A terminal's cell is wider than the step from dash to dash. A line that crosses may hide one or two. */
const DASH = { thickest: 0.2, longest: 0.4, step: 0.43, widestGap: 0.9 };
const FEWEST_DASHES = 12;
/** In ems from an end. Leaders have a word this near, and an arrow has one head. */
const NEAR_END = 1.5;

export interface DashedLine<Part extends Figure> extends Rect {
  dashes: Part[];
  heads: Part[];
}

/** Only those that run across. */
export function findDashedLines<Part extends Figure>(
  figures: Part[],
  index: RowIndex<Part>,
  em: number,
): DashedLine<Part>[] {
  const isDash = (figure: Part): boolean =>
    heightOf(figure) <= DASH.thickest * em && widthOf(figure) <= DASH.longest * em;
  const chains = [...groupBy(figures.filter(isDash), centreY).values()]
    .flatMap((row) => splitWhere(row.sort(byLeft), (a, b) => b.left - a.right > DASH.widestGap * em))
    .filter((dashes) => dashes.length >= FEWEST_DASHES)
    .filter((dashes) => median(dashes.slice(1).map(({ left }, at) => left - dashes[at].left)) <= DASH.step * em);
  return chains.flatMap((dashes) => {
    const line = boundsOf(dashes);
    const beside = index
      .near(grown(line, NEAR_END * em, 0), 0, 0)
      .filter((figure) => !isDash(figure) && widthOf(figure) > DASH.thickest * em);
    const isHead = (figure: Part): boolean => Math.abs(centreY(figure) - centreY(line)) <= 1;
    const ends = groupBy(beside, ({ left }) => left < line.left);
    const isTyped = [...ends.values()].some((own) => own.length > 1 || !isHead(own[0]));
    return isTyped ? [] : [{ ...line, dashes, heads: beside }];
  });
}
