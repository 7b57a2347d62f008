/** Sorts what was read into text, ink that looks like text and could not be read, and scraps that are neither. */
import { cellCount, lettersOf, UNREADABLE } from '../../page/characters.ts';
import { heightOf, widthOf } from '../../page/rect.ts';
import { type ReadSegment, SURE } from './segments.ts';

/** The least mean confidence of a sign or two, and of a longer text, that is more than a guess at an icon. */
const PLAUSIBLE = { short: 0.6, faint: 0.75, long: 0.4 };
/** Ink is worth reporting if it is as long as a few letters, and high enough for any. */
const WORD = { length: 2.5, height: 6 };

function isText(segment: ReadSegment): boolean {
  const { text, confidence, foreignScript, faint, likelihood } = segment;
  if (foreignScript && text.length > 2) return true;
  if (text.replaceAll(UNREADABLE, '').trim() === '') return false;
  if (cellCount(lettersOf(text)) > 2) return confidence >= (faint ? SURE : PLAUSIBLE.long);
  if (faint && !/[\p{L}\p{N}]|^[-+/{}()[\];]+$/u.test(text)) return false;
  return confidence * Math.sqrt(likelihood) >= (faint ? PLAUSIBLE.faint : PLAUSIBLE.short);
}

function isLikeAWord(segment: ReadSegment): boolean {
  const [short, long] = [widthOf(segment), heightOf(segment)].sort((a, b) => a - b);
  return !segment.faint && segment.likelihood > SURE && short >= WORD.height && long >= WORD.length * short;
}

export function sortStrays(read: ReadSegment[]): { segments: ReadSegment[]; unread: ReadSegment[] } {
  return { segments: read.filter(isText), unread: read.filter((segment) => !isText(segment) && isLikeAWord(segment)) };
}
