import type { Block, Line } from '../../protocol/reading.ts';
import { boundsOf, toBox } from '../../page/rect.ts';
import { toHex } from '../image/bitmap.ts';
import { bestOf, groupBy, sumOf } from '../../page/statistics.ts';
import { lengthOf, type Segment } from './segment.ts';

function usualColour(segments: Segment[], part: 'background' | 'ink'): string {
  const groups = groupBy(segments, ({ colours }) => colours?.[part] ?? 0);
  return toHex(bestOf(groups, ([, group]) => sumOf(group, lengthOf))?.[0] ?? 0);
}

export function makeBlock(kind: Block['kind'], segments: Segment[], text: string, lines: Line[]): Block {
  const block: Block = { kind, box: toBox(boundsOf(segments)), text, lines };
  const coloured = segments.filter(({ colours }) => colours);
  if (coloured.length)
    block.colours = { background: usualColour(coloured, 'background'), ink: usualColour(coloured, 'ink') };
  return block;
}

export function joinBlocks(blocks: Block[]): string {
  return blocks.map(({ text }) => text).join('\n\n');
}
