/** Icons, dust and scraps of pictures read as a sign or two. Such scraps count only in the company of real text. */
import { lettersOf, UNREADABLE } from '../../page/characters.ts';
import { heightOf, RowIndex, shareInside, widthOf } from '../../page/rect.ts';
import { groupBy, shareOf } from '../../page/statistics.ts';
import { BEYOND_DOUBT, isRead, isSurelyText, type ReadSegment, SURE } from './segments.ts';

const LEAST_PLAUSIBLE = 0.45;
/** In pixels. */
const LEAST_HEIGHT = 6;
/** In line heights. */
const ALONG = 30;
const ACROSS = 12;
const LEAST_SCRAPS_OF_A_PICTURE = 8;

function isAnchor(segment: ReadSegment): boolean {
  const { text, confidence, foreignScript } = segment;
  return (
    isSurelyText(segment) ||
    (foreignScript && text.length > 2 && heightOf(segment) >= LEAST_HEIGHT) ||
    (confidence >= LEAST_PLAUSIBLE && lettersOf(text).length >= 6)
  );
}

const isPlainlyWritten = (segment: ReadSegment): boolean => isAnchor(segment) || isRead(segment);

/** The dark of a halftone is a background too, with little on it that reads. */
function findPictorial(segments: ReadSegment[]): Set<unknown> {
  const groups = [...groupBy(segments, ({ surface }) => surface)];
  return new Set(
    groups
      .filter(
        ([surface, own]) =>
          !own.some(isSurelyText) &&
          (surface?.rectangular === false
            ? own.every((segment) => segment.confidence < BEYOND_DOUBT && heightOf(surface) > 3 * heightOf(segment))
            : own.length >= LEAST_SCRAPS_OF_A_PICTURE && shareOf(own, isPlainlyWritten) < 0.3),
      )
      .map(([surface]) => surface),
  );
}

function belongsWith(segment: ReadSegment, anchor: ReadSegment): boolean {
  const { text, confidence } = segment;
  const size = heightOf(segment) / heightOf(anchor);
  const rowsAway = Math.max(segment.top - anchor.bottom, anchor.top - segment.bottom) / heightOf(anchor);
  const letters = lettersOf(text).length;
  if (size > 1.8) return letters >= 2 && confidence >= LEAST_PLAUSIBLE;
  if (letters > 0) return size >= 0.4 && (confidence >= LEAST_PLAUSIBLE || letters >= 2 || rowsAway < 0);
  // A short bar is what is left of an indent guide.
  if (/^[│|]$/.test(text)) return size >= 0.7 && confidence >= LEAST_PLAUSIBLE;
  if (confidence >= SURE) return true;
  const isWordLike = size >= 0.6 && widthOf(segment) >= 2 * heightOf(segment);
  if (text.includes(UNREADABLE) && !isWordLike) return false;
  return anchor.surface === segment.surface && rowsAway < (isWordLike ? 3 : 0);
}

/** A patch of a photo, or the edge of a window on it, makes a letter or two by chance. */
function isOffItsGround(segment: ReadSegment): boolean {
  const { surface, confidence } = segment;
  if (!surface) return false;
  const isAtSide = segment.left <= surface.left + 2 || segment.right >= surface.right - 2;
  return (
    (isAtSide && /^[│|]$/.test(segment.text)) || (confidence < BEYOND_DOUBT && shareInside(segment, surface) < 0.5)
  );
}

export function dropStrays(segments: ReadSegment[]): ReadSegment[] {
  const pictorial = findPictorial(segments);
  const candidates = segments.filter(
    (segment) => isAnchor(segment) || !(pictorial.has(segment.surface) || isOffItsGround(segment)),
  );
  const anchors = new RowIndex(candidates.filter(isPlainlyWritten));
  return candidates.filter((segment) => {
    const size = Math.max(heightOf(segment), 12);
    return (
      isPlainlyWritten(segment) ||
      anchors
        .near(segment, ALONG * size, ACROSS * size)
        .some((anchor) => (isAnchor(anchor) || segment.confidence >= SURE) && belongsWith(segment, anchor))
    );
  });
}
