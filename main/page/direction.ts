/** Which way text runs on a page that lies on its side or askew. The boxes of its words show it. */
import { sumOf, weightedQuantile } from './statistics.ts';
import type { Line } from './text.ts';

/** From the middle of a line's first word to that of its last. Undefined where it has not two words with own boxes. */
export function runOf({ words = [] }: Line): { across: number; down: number } | undefined {
  if (words.length < 2) return undefined;
  const [first, last] = [words[0].box, words[words.length - 1].box];
  return {
    across: last.x + last.width / 2 - first.x - first.width / 2,
    down: last.y + last.height / 2 - first.y - first.height / 2,
  };
}

/** In radians, clockwise from level. The longest lines count most. */
export function angleOf(lines: Line[]): number {
  const runs = lines.flatMap((line) => runOf(line) ?? []);
  const lengthOf = ({ across, down }: (typeof runs)[number]): number => Math.hypot(across, down);
  const main = Math.atan2(
    sumOf(runs, ({ down }) => down),
    sumOf(runs, ({ across }) => across),
  );
  // Measured from the main direction, since the angles of a page that is upside down wrap round.
  const offsetOf = ({ across, down }: (typeof runs)[number]): number =>
    ((Math.atan2(down, across) - main + 3 * Math.PI) % (2 * Math.PI)) - Math.PI;
  return main + weightedQuantile(runs, offsetOf, lengthOf);
}
