/** Tells a selection or a highlighted line from a button, a badge or a title bar of the same colour. */
import { hueOf } from '../../page/colour.ts';
import type { Style } from '../../page/emphasis.ts';
import { centreY, heightOf, overlapX, overlapY, shareInside, widthOf } from '../../page/rect.ts';
import { hueFamilyOf } from '../findings/colour-blobs.ts';
import type { ReadScene } from '../findings/finder.ts';
import { isWordy, looksLikeCode, textHeightOf, textIndexOf } from '../findings/tokens.ts';
import type { Segment } from '../layout/segment.ts';
import { textNear } from '../marks/targets.ts';
import { isLike } from './patches.ts';
import { styled } from './styled.ts';
import type { Tint } from './tints.ts';

/** A paler blue is a row under the pointer, or a stripe. */
const SELECTION_STRENGTH = 30;
/** The greys of many themes lean to blue. */
const FAINTEST_BLUE = 15;
/** In text heights. A selection starts at its first letter, and a badge leaves room before it. */
const SNUG = { side: 0.4, height: 2.1 };
/** In text heights. A longer text is on no button. */
const LONGEST_LABEL = 20;
const MOST_LINES_HIGHLIGHTED = 2;
const GUTTER = /^[>›]? ?\d+ ?[|:│]?\s+(?=\S)/;

/** The lines above and below that start where this one does, on the plain background. */
function siblingsOf(scene: ReadScene, tint: Tint, tints: Tint[]): { above: boolean; below: boolean } {
  const height = textHeightOf(scene);
  const own = tint.text.segments.filter(isWordy);
  const isAligned = (other: Segment): boolean =>
    own.some(
      (line) => Math.abs(line.left - other.left) <= 0.35 * height || (looksLikeCode(line) && looksLikeCode(other)),
    );
  const rows = tint.text.text.split('\n').length;
  const siblings = textNear(textIndexOf(scene), tint, Math.max(1.5 * height, heightOf(tint) / rows))
    .filter((other) => isWordy(other) && overlapY(other, tint) < 0.5 * heightOf(other) && isAligned(other))
    .filter(
      (other) =>
        !tints.some(
          (each) =>
            each.hue === tint.hue &&
            each.strength > 0.5 * tint.strength &&
            heightOf(each) < 2 * heightOf(tint) &&
            shareInside(other, each) > 0.5,
        ),
    );
  return {
    above: siblings.some((other) => centreY(other) < tint.top),
    below: siblings.some((other) => centreY(other) > tint.bottom),
  };
}

/** Stripes, headers, tags and the keys of a status bar come in sets. What is singled out does not. */
function isOneOfASet(tint: Tint, tints: Tint[], height: number): boolean {
  const alike = tints.filter((other) => other !== tint && other.hue === tint.hue && isLike(tint.colour, other.colour));
  const isInLine = (other: Tint): boolean =>
    overlapY(other, tint) > 0 || Math.abs(other.left - tint.left) + Math.abs(other.right - tint.right) < 2 * height;
  const isHeading = (other: Tint): boolean =>
    other.top < tint.top && overlapX(other, tint) > 0.9 * widthOf(other) && !other.text.segments.some(looksLikeCode);
  return alike.some((other) => isInLine(other) || isHeading(other)) || (tint.hue !== 'blue' && alike.length > 2);
}

export function styleOfTint(scene: ReadScene, tint: Tint, tints: Tint[]): Style[] {
  const { text, hue, strength, isPartOfLine } = tint;
  const height = Math.max(textHeightOf(scene), heightOf(text.segments[0]));
  const rows = text.text.split('\n').length;
  const [before, after] = [text.left - tint.left, tint.right - text.right];
  const isCode = text.segments.some(looksLikeCode);
  const fillsItsRow = widthOf(text) > LONGEST_LABEL * height;
  const isCentred = !fillsItsRow && Math.abs(before - after) < 0.5 * height && before > SNUG.side * height;
  const isLow = heightOf(tint) <= SNUG.height * height * rows;
  const { above, below } = siblingsOf(scene, tint, tints);
  const isSnug = isLow && Math.min(before, after) <= SNUG.side * height && (isPartOfLine || above || (below && isCode));
  const isLongRow = widthOf(tint) > 9 * height && (after > before || fillsItsRow);
  // The first row of a list cannot be told from a table's header.
  const isRow = !isCentred && isLongRow && above && (below || rows === 1) && (rows === 1 || isCode);
  if (isOneOfASet(tint, tints, height)) return [];
  if (
    hue === 'blue' &&
    strength >= SELECTION_STRENGTH &&
    (isSnug || isRow || (isCode && isLow && !isCentred && above && below))
  )
    return [styled('selected', 'blue', text)];
  const isHighlighted =
    (isRow && (below || isCode)) ||
    (isCode && isLow && rows === 1 && (isSnug || ((above || below) && !isCentred && isLongRow)));
  if (
    !isHighlighted ||
    rows > MOST_LINES_HIGHLIGHTED ||
    (hue === 'blue' &&
      (isPartOfLine || strength < FAINTEST_BLUE || (tint.hasLightText && strength < SELECTION_STRENGTH)))
  )
    return [];
  // A darker bar on a blue-grey theme adds a hue that nobody sees.
  if (hue !== 'blue' && hueFamilyOf(tint.colour) === 'blue') return [];
  const colour = hue === 'yellow' && hueOf(tint.colour) < 40 ? 'orange' : hue;
  return [styled('highlighted', colour, { ...text, text: isCode ? text.text.replace(GUTTER, '') : text.text })];
}
