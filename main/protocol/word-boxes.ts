/** The places of a reading's words. Only the window needs them, so they are kept beside the result and not in it. */
import type { Box } from '../page/box.ts';
import { linesOf } from '../page/tree.ts';
import type { ReadPage } from './page-result.ts';

/** For each line that knows its words: x, y, width and height of one after another. */
export type WordBoxes = Record<string, number[]>;

const keyOf = (page: number, { x, y }: Box): string => `${page}:${Math.round(x)},${Math.round(y)}`;

export function wordBoxesOf(pages: ReadPage[]): WordBoxes {
  const boxes: WordBoxes = {};
  for (const page of pages) {
    for (const { box, words } of linesOf(page)) {
      if (words && words.length > 1)
        boxes[keyOf(page.number, box)] = words.flatMap(({ box: own }) =>
          [own.x, own.y, own.width, own.height].map(Math.round),
        );
    }
  }
  return boxes;
}

export function boxesInLine(boxes: WordBoxes, page: number, line: Box): Box[] {
  const numbers = boxes[keyOf(page, line)] ?? [];
  return Array.from({ length: numbers.length / 4 }, (_, index) => {
    const [x, y, width, height] = numbers.slice(4 * index);
    return { x, y, width, height };
  });
}
