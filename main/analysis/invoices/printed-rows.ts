/** A page's text by where it is printed. A form's labels and values are paired by place, whatever layout made of them. */
import { angleOf } from '../../page/direction.ts';
import type { Content } from '../../page/elements.ts';
import { boundsOf, centreY, heightOf, type Rect, toRect } from '../../page/rect.ts';
import { median, splitWhere } from '../../page/statistics.ts';
import { charactersOf, type Line, type LineWord, wordsOf } from '../../page/text.ts';
import { linesOf } from '../../page/tree.ts';

export interface Printed extends Rect {
  text: string;
}

interface Sign extends Printed {
  /** It is the first of a word that is set apart from the one before. */
  spaced: boolean;
}

/** In line heights. */
const SAME_ROW = { step: 0.4, spread: 0.9 };
const PHRASE_GAP = 1.2;
const NEXT_ROW = 1;
const FURTHEST_VALUE = 8;
/** A colon, which a value that is printed close to it makes into another mark. */
const AFTER_A_LABEL = /^[\s:：;；,，.·]+/;
/** What a punched hole or a stray mark is read as. */
const SPECK = /[●○•·◎■□|_]/;

const joined = (signs: Sign[]): Printed => ({
  ...boundsOf(signs),
  text: signs.map(({ text, spaced }, index) => (spaced && index > 0 ? ` ${text}` : text)).join(''),
});

/** A monospaced decimal point leaves a gap that is no space. */
function isSetApart({ at, text }: LineWord, line: Line): boolean {
  const before = line.text.slice(Math.max(0, at - 3), at);
  return !/\S$/.test(before) && !(/\d\. $/.test(before) && /^\d+$/.test(text));
}

/** Turned level. */
function signsOf(line: Line, angle: number): Sign[] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const isSideways = Math.abs(sin) > Math.abs(cos);
  return wordsOf(line).flatMap((word) => {
    const { x, y, width, height } = word.box;
    const [middleX, middleY] = [x + width / 2, y + height / 2];
    const [along, thick] = isSideways ? [height, width] : [width, height];
    const level = {
      x: middleX * cos + middleY * sin - along / 2,
      y: middleY * cos - middleX * sin - thick / 2,
      width: along,
      height: thick,
    };
    return charactersOf({ ...word, box: level }).map(({ text, box }, index) => ({
      ...toRect(box),
      text,
      spaced: index === 0 && isSetApart(word, line),
    }));
  });
}

export class Row {
  readonly y: number;
  /** Without spaces, since a form spreads its labels out. */
  readonly solid: string;
  readonly text: string;
  readonly #signs: Sign[];
  /** For each place in `solid`. */
  readonly #signAt: Sign[];

  constructor(signs: Sign[]) {
    this.#signs = signs;
    this.#signAt = signs.flatMap((sign) => Array<Sign>(sign.text.length).fill(sign));
    this.y = median(signs.map(centreY));
    this.solid = signs.map(({ text }) => text).join('');
    this.text = joined(signs).text;
  }

  /** The pattern is global, and is matched with `solid`. */
  find(pattern: RegExp): Printed[] {
    return [...this.solid.matchAll(pattern)].map(({ 0: text, index }) => ({
      ...boundsOf(this.#signAt.slice(index, index + text.length)),
      text,
    }));
  }

  /** What stands between spaces. */
  words(): Printed[] {
    return splitWhere(this.#signs, (_before, { spaced }) => spaced).map(joined);
  }

  /** What stands between gaps, to the right of a place. */
  phrases(gap: number, from: number = -Infinity): Printed[] {
    const signs = this.#signs.filter(({ left, right }) => (left + right) / 2 > from);
    return splitWhere(signs, (before, sign) => sign.left - before.right > gap).map(joined);
  }
}

export class PrintedRows {
  /** From the top. */
  readonly rows: Row[] = [];
  /** The height of a usual line. */
  readonly size: number;

  constructor(page: Pick<Content, 'elements'>) {
    const lines = linesOf(page);
    const angle = angleOf(lines);
    const byLine = lines.map((line) => signsOf(line, angle));
    this.size = median(byLine.flat().map(heightOf));
    const isApart = (a: Sign, b: Sign): boolean =>
      b.left - a.right > PHRASE_GAP * this.size || Math.abs(centreY(a) - centreY(b)) > NEXT_ROW * this.size;
    const pieces = byLine
      .flatMap((signs) => splitWhere(signs, isApart))
      .filter((signs) => signs.some(({ text }) => !SPECK.test(text)))
      .map((signs) => ({ signs, y: median(signs.map(centreY)), left: signs[0].left }))
      .sort((a, b) => a.y - b.y);
    let top = pieces.at(0)?.y ?? 0;
    const startsRow = (above: { y: number }, { y }: { y: number }): boolean => {
      const isLower = y - above.y > SAME_ROW.step * this.size || y - top > SAME_ROW.spread * this.size;
      if (isLower) top = y;
      return isLower;
    };
    for (const row of splitWhere(pieces, startsRow))
      this.rows.push(new Row(row.sort((a, b) => a.left - b.left).flatMap(({ signs }) => signs)));
  }

  find(pattern: RegExp): Printed[] {
    return this.rows.flatMap((row) => row.find(pattern));
  }

  /** The nearest first. A printer seldom hits the lines of a ready-made form. */
  rowsNear(y: number): Row[] {
    const distanceOf = (row: Row): number => Math.abs(row.y - y);
    return this.rows
      .filter((row) => distanceOf(row) < NEXT_ROW * this.size)
      .sort((a, b) => distanceOf(a) - distanceOf(b));
  }

  phrasesOf(row: Row, from?: number): Printed[] {
    return row.phrases(PHRASE_GAP * this.size, from);
  }

  /** The start of the phrase to the right of a label, as far as it fits the pattern. */
  valueAfter(label: Printed | undefined, pattern: RegExp): string | undefined {
    if (!label) return undefined;
    return this.rowsNear(centreY(label))
      .flatMap((row) => this.phrasesOf(row, label.right).slice(0, 1))
      .filter(({ left }) => left - label.right < FURTHEST_VALUE * this.size)
      .map(({ text }) => pattern.exec(text.replace(AFTER_A_LABEL, ''))?.[0].trim())
      .find(Boolean);
  }
}
