/** Gives headings their levels, by the size of their type and then by their numbers. */
import type { Heading } from './elements.ts';
import { depthOfNumber } from './markers.ts';
import { groupBy, median, splitWhere } from './statistics.ts';
import { sizeOf } from './text.ts';

/** Sizes that differ by less are one style, measured twice. */
const OTHER_SIZE = 1.09;
const DEEPEST = 6;
/** The depth of a number such as 2.1. */
const SUBSECTION = 3;

const sizeOfHeading = ({ lines }: Heading): number => sizeOf(lines[0]);

export function levelsOf(headings: Heading[]): Map<Heading, number> {
  // Headings that are numbered alike are of one style, whatever size was measured. A title is far larger than they.
  const byNumber = groupBy(headings, ({ lines }) => depthOfNumber(lines[0].text));
  const styles = [...byNumber].flatMap(([depth, alike]) => {
    const falling = alike.toSorted((a, b) => sizeOfHeading(b) - sizeOfHeading(a));
    const step = depth > 0 ? OTHER_SIZE ** 3 : OTHER_SIZE;
    return splitWhere(falling, (a, b) => sizeOfHeading(a) > step * sizeOfHeading(b)).map((members) => ({
      depth,
      members,
      size: median(members.map(sizeOfHeading)),
    }));
  });
  const ranks = splitWhere(
    styles.sort((a, b) => b.size - a.size),
    (a, b) => a.size > OTHER_SIZE * b.size,
  ).flatMap((alike) => {
    // A heading with no number ranks with sections, as an abstract does, but below subsections.
    const least = Math.min(...alike.map(({ depth }) => depth || Infinity));
    const depthOf = ({ depth }: { depth: number }): number => depth || (least < SUBSECTION ? least : Number.MAX_VALUE);
    return splitWhere(
      alike.sort((a, b) => depthOf(a) - depthOf(b)),
      (a, b) => depthOf(b) > depthOf(a),
    );
  });
  return new Map(
    ranks.flatMap((rank, index) =>
      rank.flatMap(({ members }) => members.map((heading) => [heading, Math.min(DEEPEST, index + 1)] as const)),
    ),
  );
}
