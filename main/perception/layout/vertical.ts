/** Lays out vertical Chinese and Japanese, whose columns are read from right to left. */
import type { Box } from '../../page/box.ts';
import type { Element } from '../../page/elements.ts';
import { boundsOf, toBox, toRect } from '../../page/rect.ts';
import { moved } from '../../page/tree.ts';
import { splitAtGutter } from './columns.ts';
import { layOutFlow } from './flow.ts';
import { NO_RULING } from './ruling.ts';
import { type Segment, textSize, toRows } from './segment.ts';

/** A page may have several tiers of columns, one under the other. */
function layOutTiers(lines: Segment[]): Element[] {
  if (lines.length === 0) return [];
  return splitAtGutter(lines, textSize(lines), NO_RULING)?.flatMap(layOutTiers) ?? layOutFlow(toRows(lines));
}

/** Turned a quarter anticlockwise, the columns are the lines of an ordinary page. */
export function layOutVertical(columns: Segment[]): Element[] {
  const { right } = boundsOf(columns);
  const turn = ({ x, y, width, height }: Box): Box => ({ x: y, y: right - x - width, width: height, height: width });
  const back = ({ x, y, width, height }: Box): Box => ({ x: right - y - height, y: x, width: height, height: width });
  const lines = columns.map((column) => ({
    ...column,
    ...toRect(turn(toBox(column))),
    words: moved(column.words, turn),
    cells: undefined,
  }));
  return moved(layOutTiers(lines), back);
}
