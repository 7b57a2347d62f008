/** Tells the signs that were typed among the blobs that the scene network took for rules, carets and icons. */
import { colourDistance } from '../../page/colour.ts';
import { areaOf, centreX, centreY, heightOf, type Rect, type RowIndex, shareInside, widthOf } from '../../page/rect.ts';
import type { InkKind } from '../scene/maps.ts';

/** A blob of a crisp picture, with what the network made of it. */
export interface Figure extends Rect {
  mass: number;
  /** Its highest contrast, and the colour there. */
  peak: number;
  colour: number;
  /** The row in which it is widest. */
  widestRow: number;
  kind: InkKind | 'text';
}

/** In ems: the thickest stroke, and the longest few dashes or underscores that touch. */
const THICKEST = 0.2;
const LONGEST_DASH = 2.4;
/** In ems: the heights of a typed bar, and that which a caret exceeds. */
const BAR = { least: 0.8, usual: 1.14, most: 1.45 };
/** In ems: how close under its letters an underline is, and how close before its text a sign. */
const UNDER_LETTERS = 0.45;
const BEFORE_TEXT = 1.3;
/** In ems: the sizes of a sign that fits one cell. A dot fills this share of its box. */
const SIGN = { least: 0.25, width: 0.75, most: 0.85, dotFill: 0.68 };
/** Typed strokes have at least this share of the contrast of the letters near them. Borders and guides are fainter. */
const STRONG = 0.42;
const SAME_INK = 24;

/** A digit's width in its heights; in ems, its least height, how far off its row's letters are, and how well in line. */
const DIGIT = { width: 0.8, height: 0.55, reach: 25, slack: 0.04 };

/** A digit alone in its cell looks like an icon, but has the ink, the baseline and the height of its row's capitals. */
function isLoneDigit(figure: Figure, figures: RowIndex<Figure>, em: number): boolean {
  const [width, height, slack] = [widthOf(figure), heightOf(figure), Math.max(1, DIGIT.slack * em)];
  if (figure.kind !== 'icon' || height < DIGIT.height * em || width > DIGIT.width * height) return false;
  if (width <= THICKEST * em + 1) return false;
  return figures
    .near(figure, DIGIT.reach * em, 0)
    .some(
      ({ kind, top, bottom, colour }) =>
        kind === 'text' &&
        Math.max(Math.abs(top - figure.top), Math.abs(bottom - figure.bottom)) <= slack &&
        colourDistance(colour, figure.colour) < SAME_INK,
    );
}

/** Gives the height of its line's middle, or nothing if it was not typed. */
export function typedMiddleOf(figure: Figure, figures: RowIndex<Figure>, em: number): number | undefined {
  const [width, height, thickest] = [widthOf(figure), heightOf(figure), THICKEST * em + 1];
  if (isLoneDigit(figure, figures, em)) return centreY(figure);
  const lettersWithin = (along: number, across: number): Figure[] =>
    figures
      .near(figure, along * em, across * em)
      .filter((other) => other.kind === 'text' && heightOf(other) > 0.4 * em);
  if (height > BAR.most * em || !lettersWithin(12, 1.5).some(({ peak }) => figure.peak > STRONG * peak))
    return undefined;

  if (height <= thickest && width > height) {
    const above = lettersWithin(0, UNDER_LETTERS).filter(({ top }) => top < figure.top - em / 2);
    const covered = above.reduce(
      (sum, letter) => sum + Math.min(letter.right, figure.right) - Math.max(letter.left, figure.left),
      0,
    );
    return width <= LONGEST_DASH * em && covered < 0.4 * width ? centreY(figure) : undefined;
  }
  if (width <= thickest && height >= BAR.least * em) {
    const isStacked = figures
      .near(figure, 0, 0.7 * em)
      .some(
        (next) => Math.abs(centreY(next) - centreY(figure)) > em / 2 && Math.abs(centreX(next) - centreX(figure)) <= 1,
      );
    return figure.kind !== 'caret' || height <= BAR.usual * em || isStacked ? centreY(figure) : undefined;
  }

  const following = lettersWithin(BEFORE_TEXT, 0).filter(({ left }) => left >= figure.right);
  const hasItsColour = following.some(({ colour }) => colourDistance(colour, figure.colour) < SAME_INK);
  const isBranch =
    figure.mass < thickest * (width + height) &&
    width > em &&
    width < LONGEST_DASH * em &&
    height > 0.4 * em &&
    figure.widestRow > figure.top + 0.3 * em;
  if (isBranch) return following.length > 0 ? figure.widestRow : undefined;
  if (figure.kind !== 'icon') return undefined;
  // A prompt or a tick is left for the recognisers to name or drop. A dot of its own colour is a status light.
  const isSign =
    height <= SIGN.most * em && width <= SIGN.width * em && height >= SIGN.least * em && following.length > 0;
  if (isSign) return figure.mass < SIGN.dotFill * areaOf(figure) || hasItsColour ? centreY(figure) : undefined;
  const isRing =
    Math.abs(width - height) <= 1 && Math.abs(height - em) < 0.2 * em && figure.mass < 0.45 * areaOf(figure);
  const holdsDigit = figures
    .near(figure, 0, 0)
    .some(
      (inner) =>
        shareInside(inner, figure) === 1 && heightOf(inner) > 0.4 * em && inner.mass < SIGN.dotFill * areaOf(inner),
    );
  return isRing && hasItsColour && holdsDigit ? centreY(figure) : undefined;
}
