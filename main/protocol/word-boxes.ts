/** The places of a reading's words. Only the window needs them, so they are kept beside the result and not in it. */
import type { Box } from '../page/box.ts';
import type { Word } from '../page/text.ts';
import { linesOf } from '../page/tree.ts';
import type { ReadPage } from './page-result.ts';

/** The words of each line that knows them, by its page and corner. */
export type WordBoxes = Record<string, [text: string, x: number, y: number, width: number, height: number][]>;

export type BoxedWord = Pick<Word, 'text' | 'box'>;

const keyOf = (page: number, { x, y }: Box): string => `${page}:${Math.round(x)},${Math.round(y)}`;

export function wordBoxesOf(pages: ReadPage[]): WordBoxes {
  const { round } = Math;
  const boxes: WordBoxes = {};
  for (const page of pages) {
    for (const { box: line, words = [] } of linesOf(page)) {
      if (words.length > 0)
        boxes[keyOf(page.number, line)] = words.map(({ text, box }) => [
          text,
          round(box.x),
          round(box.y),
          round(box.width),
          round(box.height),
        ]);
    }
  }
  return boxes;
}

export function wordsKeptFor(boxes: WordBoxes, page: number, line: Box): BoxedWord[] {
  return (boxes[keyOf(page, line)] ?? []).map(([text, x, y, width, height]) => ({
    text,
    box: { x, y, width, height },
  }));
}
