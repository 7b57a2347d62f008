/** Finds how a program has singled out text: squiggles, strikes, the selection, the lines of a diff. */
import type { Style } from '../../page/emphasis.ts';
import { heightOf, shareInside, toRect } from '../../page/rect.ts';
import type { ReadScene } from '../findings/finder.ts';
import { isHighlighter } from '../marks/highlighter.ts';
import { diffBands, diffInk } from './diffs.ts';
import { styleOfTint } from './selections.ts';
import { findSquiggles } from './squiggles.ts';
import { findStrikes } from './strikes.ts';
import { tintsOf } from './tints.ts';

export async function findStyles(scene: ReadScene): Promise<Style[]> {
  const tints = (await tintsOf(scene)).filter((tint) => !isHighlighter(tint));
  const bands = diffBands(scene, tints);
  const diff = bands.size > 0 ? [...bands.values()].flat() : diffInk(scene);
  // The changed words of a line are a darker patch within its band.
  const others = tints.filter(
    (tint) =>
      !bands.has(tint) &&
      !diff.some(({ box }) => shareInside(tint.text, toRect(box)) > 0.6 && tint.hue !== 'blue') &&
      !tints.some(
        (other) =>
          other !== tint &&
          other.hue === tint.hue &&
          heightOf(other) < 1.5 * heightOf(tint) &&
          shareInside(tint, other) > 0.9 &&
          shareInside(other, tint) < 0.9,
      ),
  );
  const styles = [
    ...(await findSquiggles(scene)),
    ...(await findStrikes(scene)),
    ...diff,
    ...others.flatMap((tint) => styleOfTint(scene, tint, tints)),
  ].sort((a, b) => a.box.y - b.box.y);
  await scene.trace?.(
    'styles',
    scene.pixels,
    styles.map(({ box, style }) => ({ box, label: style, colour: 'blue' })),
  );
  return styles;
}
