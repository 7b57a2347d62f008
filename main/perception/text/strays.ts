/** Sorts what was read into text, ink that looks like text and could not be read, and scraps that are neither. */

import { shareInside } from '../../page/rect.ts';
import { cellCount, lettersOf, UNREADABLE } from '../../page/characters.ts';
import { heightOf, type Rect, RowIndex, widthOf } from '../../page/rect.ts';
import { BEYOND_DOUBT, isSurelyText, type ReadSegment, SURE } from './segments.ts';

/** The least mean confidence of a sign or two, and of a longer text, that is more than a guess at an icon. */
const PLAUSIBLE = { short: 0.6, faint: 0.75, long: 0.45 };
/** In ems: a lone sign counts this near to monospaced text, where anything may be typed. */
const NEAR_TYPED = { along: 30, across: 2 };
/** Ink is worth reporting if it is as long as a few letters, and high enough for any. */
const WORD = { length: 2.5, height: 6 };

function isText(segment: ReadSegment, typed: RowIndex<Rect>): boolean {
  const { text, confidence, foreignScript, faint, likelihood, size = 0 } = segment;
  if (foreignScript && text.length > 2 && !faint && likelihood > SURE) return true;
  if (text.replaceAll(UNREADABLE, '').trim() === '') return false;
  // The scene network may take a digit that stands alone for an icon.
  if (/^[2-9]$/.test(text) && confidence >= BEYOND_DOUBT && segment.seenTwice) return true;
  const plausibility = confidence * Math.sqrt(likelihood);
  if (cellCount(lettersOf(text)) > 2)
    return confidence >= BEYOND_DOUBT || plausibility >= (faint ? PLAUSIBLE.faint : PLAUSIBLE.long);
  if (
    faint &&
    typed.near(segment, NEAR_TYPED.along * size, NEAR_TYPED.across * size).length === 0 &&
    !/[\p{L}\p{N}]|^[-+/{}()[\];]+$/u.test(text)
  )
    return false;
  return plausibility >= (faint ? PLAUSIBLE.faint : PLAUSIBLE.short);
}

function isLikeAWord(segment: ReadSegment): boolean {
  const [short, long] = [widthOf(segment), heightOf(segment)].sort((a, b) => a - b);
  return !segment.faint && segment.likelihood > SURE && short >= WORD.height && long >= WORD.length * short;
}

/** A run along a dashed line may take in the label above it, which has a run of its own. */
const repeats = (segment: ReadSegment, sure: RowIndex<ReadSegment>): boolean =>
  sure
    .near(segment, 0, 0)
    .some(
      (other) =>
        other.confidence > segment.confidence &&
        shareInside(other, segment) === 1 &&
        2 * widthOf(other) > widthOf(segment),
    );

export function sortStrays(read: ReadSegment[]): { segments: ReadSegment[]; unread: ReadSegment[] } {
  const typed = new RowIndex<Rect>(read.filter((segment) => segment.cells && isSurelyText(segment)));
  const sure = new RowIndex(read.filter(({ confidence }) => confidence >= BEYOND_DOUBT));
  const own = read.filter((segment) => !repeats(segment, sure));
  const plausible = own.filter((segment) => isText(segment, typed));
  // Doubtful signs with no letter anywhere are the edges of things in a photo.
  const hasWriting = plausible.some(
    ({ text, confidence, foreignScript }) => lettersOf(text) || confidence >= SURE || foreignScript,
  );
  const segments = new Set(hasWriting ? plausible : []);
  return { segments: [...segments], unread: own.filter((segment) => !segments.has(segment) && isLikeAWord(segment)) };
}
