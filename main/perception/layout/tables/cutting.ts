/** Cuts text that was read in one piece, but lies in several cells. */
import { cellCount, isHan } from '../../../page/characters.ts';
import { heightOf } from '../../../page/rect.ts';
import { bestOf, quantile } from '../../../page/statistics.ts';
import type { Segment } from '../segment.ts';

/** A place between two words: the characters that it takes, and its edges on the page. */
export interface Gap {
  start: number;
  end: number;
  left: number;
  right: number;
}

/** Dots that lead the eye to the next cell. */
const LEADER = / ?(?:[.·…] ?){4,}/;
const FILLERS = new RegExp(`${LEADER.source}| {4,}`, 'g');
const TYPED_FILLERS = new RegExp(`${LEADER.source} *| {2,}`, 'g');
/** In line heights: how far off a gap may be whose place is only estimated. */
const ESTIMATE_SLACK = 1;
/** In line heights. A space is about a third. */
const WIDE_GAP = 0.75;

/** In ems, roughly, in most typefaces. */
function widthOfCharacter(character: string): number {
  if (/[ .,:;'|!()ijlftrI-]/.test(character)) return 0.3;
  return /[A-Zmw%]/.test(character) ? 0.72 : 0.52 * cellCount(character);
}

/** Where on the page each offset of the text lies. */
function placesIn({ text, left, right, cells }: Segment): number[] {
  const sums = [0];
  for (let at = 0; at < text.length; at++)
    sums.push(sums[at] + (cells ? cellCount(text[at]) : widthOfCharacter(text[at])));
  return sums.map((sum) => left + ((right - left) * sum) / sums[text.length]);
}

function gapsIn(segment: Segment): Gap[] {
  const { text, words } = segment;
  if (!words) {
    const places = text.includes(' ') ? placesIn(segment) : [];
    return [...text.matchAll(/ +/g)].map(({ 0: { length }, index }) => ({
      start: index,
      end: index + length,
      left: places[index],
      right: places[index + length],
    }));
  }
  let start = 0;
  return words.slice(1).map((word, index) => {
    const { box, text: before } = words[index];
    start = text.indexOf(before, start) + before.length;
    return { start, end: text.indexOf(word.text, start), left: box.x + box.width, right: word.box.x };
  });
}

/** The pieces between gaps, which come from left to right. */
export function cutAt(segment: Segment, gaps: Gap[]): Segment[] {
  if (gaps.length === 0) return [segment];
  const { text, words, cells } = segment;
  let counted = 0;
  const starts = words?.map((word) => (counted = text.indexOf(word.text, counted) + word.text.length) - 1) ?? [];
  const ends = [...gaps, { start: text.length, left: segment.right }];
  return ends
    .map(({ start: to, left: right }, index): Segment => {
      const { end: from, right: left } = gaps[index - 1] ?? { end: 0, right: segment.left };
      return {
        ...segment,
        left,
        right,
        text: text.slice(from, to),
        words: words?.filter((_, word) => starts[word] >= from && starts[word] < to),
        cells: cells && { left, right, pitch: cells.pitch },
      };
    })
    .filter((piece) => piece.text);
}

/** The gap between words that lies in a stretch of the page, or next to it. */
export function gapNear(segment: Segment, left: number, right: number): Gap | undefined {
  const slack = (segment.words || segment.cells ? 0.3 : ESTIMATE_SLACK) * heightOf(segment);
  const distanceOf = (gap: Gap): number => Math.max(gap.left - right, left - gap.right);
  const nearest = bestOf(gapsIn(segment), (gap) => -distanceOf(gap));
  return nearest && distanceOf(nearest) <= slack ? nearest : undefined;
}

/** Cuts at leaders, which are left out, and at the runs of spaces with which a typed table is set. */
export function cutAtFillers(segment: Segment): Segment[] {
  const { text, cells } = segment;
  const fillers = [...text.matchAll(cells ? TYPED_FILLERS : FILLERS)];
  if (fillers.length === 0) return [segment];
  const places = placesIn(segment);
  return cutAt(
    segment,
    fillers.map(({ 0: { length }, index }) => ({
      start: index,
      end: index + length,
      left: places[index],
      right: places[index + length],
    })),
  );
}

/** Cuts at a gap that is too narrow to have parted the text when it was read, but far wider than its other spaces. */
export function cutAtWideGaps(segment: Segment): Segment[] {
  if (!segment.words || segment.cells || isHan(segment.text)) return [segment];
  const gaps = gapsIn(segment);
  const narrowest = quantile(
    gaps.map(({ left, right }) => right - left),
    0,
  );
  const least = Math.max(WIDE_GAP * heightOf(segment), gaps.length > 2 ? 1.8 * narrowest : 0);
  return cutAt(
    segment,
    gaps.filter(({ left, right }) => right - left > least),
  );
}
