/** Finds the red, yellow and green signs that say how the line beside them fared. */
import { lettersOf } from '../../page/characters.ts';
import type { Icon, IconShape } from '../../page/emphasis.ts';
import { centreY, heightOf, onSameRow, overlapX, RowIndex, shareInside, toBox, widthOf } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import { type ColourBlob, type Hue, vividBlobsOf } from '../findings/colour-blobs.ts';
import type { ReadScene } from '../findings/finder.ts';
import { isWordy, passageOf, textHeightOf, textIndexOf, tokensOf } from '../findings/tokens.ts';
import { shapeOfIcon } from './icon-shapes.ts';

/** Other pairs, such as a green cross, say nothing sure. */
const MEANINGS: Partial<Record<Hue, Partial<Record<IconShape, Icon['status'] | 'none'>>>> = {
  red: { 'cross': 'error', 'exclamation mark': 'error', 'triangle': 'error', 'dot': 'none' },
  yellow: { 'triangle': 'warning', 'exclamation mark': 'warning' },
  green: { tick: 'success', dot: 'none' },
};
/** In text heights. */
const SIZE = { least: 0.5, most: 3.6 };
const REACH = { after: 5, before: 1.2 };
const FEWEST_PIXELS = 6;
const MOST_CANDIDATES = 3000;

function labelOf(scene: ReadScene, blob: ColourBlob): string | undefined {
  const height = Math.max(textHeightOf(scene), 0.6 * heightOf(blob));
  const row = textIndexOf(scene)
    .near(blob, REACH.after * height, 0)
    .filter((segment) => onSameRow(segment, blob))
    .map(tokensOf);
  const isLetter = row
    .flat()
    .some(
      (token) =>
        lettersOf(token.text).length > 1 &&
        overlapX(token, blob) > 0.5 * widthOf(blob) &&
        widthOf(token) > 1.6 * widthOf(blob),
    );
  if (isLetter) return undefined;
  const after = row
    .flatMap((tokens) => passageOf([tokens.filter(({ left }) => left >= blob.right - 1)]) ?? [])
    .filter(isWordy);
  const before = row
    .flatMap((tokens) => passageOf([tokens.filter(({ right }) => right <= blob.left + 1)]) ?? [])
    .filter(isWordy);
  const [next, last] = [bestOf(after, ({ left }) => -left), bestOf(before, ({ right }) => right)];
  const [gapAfter, gapBefore] = [next ? next.left - blob.right : Infinity, last ? blob.left - last.right : Infinity];
  // Between two words it is a sign of the text, such as a multiplication or a variable.
  if (gapAfter < height && gapBefore < height) return undefined;
  if (gapBefore < Math.min(gapAfter, REACH.before * height)) return last?.text;
  if (!next || /\p{L}/u.test(next.text)) return next?.text;
  // A line number or a position comes before the message.
  const message = textIndexOf(scene)
    .near(next, REACH.after * height, 0)
    .filter((other) => onSameRow(other, next) && other.left >= next.right);
  return `${next.text} ${bestOf(message, ({ left }) => -left)?.text ?? ''}`.trim();
}

export async function findStatusIcons(scene: ReadScene): Promise<Icon[]> {
  const height = textHeightOf(scene);
  const small = (await vividBlobsOf(scene)).filter(
    (blob) => Math.max(widthOf(blob), heightOf(blob)) <= SIZE.most * height,
  );
  const candidates = small.filter((blob) => {
    const [short, long] = [Math.min(widthOf(blob), heightOf(blob)), Math.max(widthOf(blob), heightOf(blob))];
    return MEANINGS[blob.hue] && short >= FEWEST_PIXELS && long >= SIZE.least * height && long <= 1.6 * short;
  });
  if (candidates.length === 0 || candidates.length > MOST_CANDIDATES) return [];
  const index = new RowIndex(small);
  const icons: Icon[] = [];
  for (const [count, blob] of candidates.entries()) {
    if (count % 50 === 0) await scene.pause();
    const near = index
      .near(blob, Math.max(2, 0.25 * heightOf(blob)), 1)
      .filter(({ hue, mass }) => hue === blob.hue && mass > 2);
    // Coloured letters stand close together, and the three lights of a Mac's window side by side.
    if (near.some((other) => shareInside(other, blob) < 0.9)) continue;
    const isLight = index
      .near(blob, 1.2 * widthOf(blob), 0)
      .some(
        (other) =>
          other.hue !== blob.hue &&
          Math.abs(widthOf(other) - widthOf(blob)) <= 2 &&
          Math.abs(centreY(other) - centreY(blob)) <= 1 &&
          other.mass > 0.6 * blob.mass,
      );
    const shape = isLight ? undefined : shapeOfIcon(blob, near);
    const status = shape && MEANINGS[blob.hue]?.[shape];
    const label = status && labelOf(scene, blob);
    if (label)
      icons.push({
        kind: 'icon',
        box: toBox(blob),
        colour: blob.hue,
        shape,
        ...(status !== 'none' && { status }),
        label,
      });
  }
  return icons;
}
