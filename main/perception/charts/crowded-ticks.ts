/** An axis's title may run so close beside its ticks that their lines take in its letters. Those are read again without it. */
import { boundsOf, heightOf, overlapX, overlapY, type Rect, shift, widthOf } from '../../page/rect.ts';
import { moved } from '../../page/tree.ts';
import type { ReadScene } from '../findings/finder.ts';
import type { Segment } from '../layout/segment.ts';
import { cutOut, MARGIN } from './cut-out.ts';
import { frameOf } from './frame.ts';

const MOST_TITLES = 12;
/** In thicknesses of the title: a tick is no longer. */
const LONGEST_TICK = 6;

export async function withCrowdedTicksRead(scene: ReadScene): Promise<Segment[]> {
  let { segments } = scene;
  for (const title of segments.filter(({ turned }) => turned).slice(0, MOST_TITLES)) {
    const isCrowded = (other: Segment): boolean =>
      !other.turned &&
      overlapX(other, title) > 2 &&
      overlapY(other, title) > 0 &&
      other.right > title.right + 4 &&
      widthOf(other) < LONGEST_TICK * widthOf(title);
    const crowded = segments.filter(isCrowded);
    if (!crowded.some(({ text }) => /\d/.test(text))) continue;
    const { top, right, bottom } = boundsOf([title, ...crowded]);
    const strip: Rect = {
      left: title.right + 1,
      right: right + 1,
      top: Math.max(0, top - widthOf(title)),
      bottom: bottom + widthOf(title),
    };
    const paper = frameOf(scene.pixels, false).at(title.left - 2, title.top - 2);
    const [x, y] = [Math.floor(strip.left) - MARGIN, Math.floor(strip.top) - MARGIN];
    const read = (await scene.read(await cutOut(scene.pixels, strip, paper))).map((segment) => {
      const placed = { ...segment, words: moved(segment.words, (box) => ({ ...box, x: box.x + x, y: box.y + y })) };
      shift(placed, x, y);
      return placed;
    });
    const kept = segments.filter((segment) => !isCrowded(segment));
    const isKnown = (segment: Segment): boolean =>
      kept.some((other) => overlapX(other, segment) > 2 && overlapY(other, segment) > heightOf(segment) / 2);
    segments = [...kept, ...read.filter((segment) => !segment.turned && !isKnown(segment))];
  }
  return segments;
}
