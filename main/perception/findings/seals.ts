/** Finds the red seals on a document. The text under a seal is read, and the seal's own is not. */
import { areaOf, type Box, holdsCentreOf, intersection, overlaps, padded, union, wholeOf } from '../../page/box.ts';
import { chromaOf, toHex } from '../../page/colour.ts';
import type { Picture } from '../../page/design.ts';
import { groupBy, shareOf } from '../../page/statistics.ts';
import { colourNear, medianColour, samplesOf } from '../design/palette.ts';
import { findBlobs } from '../ink/blobs.ts';
import { INK_KINDS, valueAt } from '../scene/maps.ts';
import { hueFamilyOf } from './colour-blobs.ts';
import type { Finder, ReadScene } from './finder.ts';
import { textHeightOf } from './tokens.ts';

const STAMP = INK_KINDS.indexOf('stamp');
/** Out of 255. */
const LIKELY = 128;
const LEAST_CHROMA = 40;
/** The page is looked at in squares as high as its text. One counts if this share of it is a seal's ink. */
const INKED = 0.02;
/** In squares: the shortest and the longest side. A seal is lines, which leave most of its box blank. */
const SEAL = { side: 4, longest: 16, elongation: 2, mostRed: 0.35 };
const SAMPLES = 600;

const isRed = (colour: number): boolean => chromaOf(colour) >= LEAST_CHROMA && hueFamilyOf(colour) === 'red';

/** The colours of the red stamped ink in each square that has any. */
function stampedInk(
  { maps: { kind, other }, pixels }: ReadScene,
  side: number,
  columns: number,
): Map<number, number[]> {
  const squares = new Map<number, number[]>();
  for (let at = kind.data.indexOf(STAMP); at >= 0; at = kind.data.indexOf(STAMP, at + 1)) {
    const [x, y] = [(at % kind.width) * kind.step, Math.floor(at / kind.width) * kind.step];
    if (valueAt(other, x, y) < LIKELY) continue;
    const colour = colourNear(pixels, x, y);
    if (!isRed(colour)) continue;
    const square = Math.floor(y / side) * columns + Math.floor(x / side);
    const colours = squares.get(square) ?? [];
    colours.push(colour);
    squares.set(square, colours);
  }
  return squares;
}

export const findSeals: Finder = async (scene) => {
  const side = Math.ceil(textHeightOf(scene));
  const columns = Math.ceil(scene.pixels.width / side);
  const ink = stampedInk(scene, side, columns);
  const inked = [...ink.keys()].filter(
    (square) => (ink.get(square)?.length ?? 0) > INKED * (side / scene.maps.kind.step) ** 2,
  );
  // Worn ink has gaps, so each square reaches its neighbours.
  const mask = new Uint8Array(columns * Math.ceil(scene.pixels.height / side));
  for (const square of inked)
    for (const row of [-columns, 0, columns])
      mask.fill(1, Math.max(0, square + row - 1), Math.max(0, square + row + 2));
  const { labels } = findBlobs(mask, columns);
  const placeOf = (square: number): Box => ({
    x: (square % columns) * side,
    y: Math.floor(square / columns) * side,
    width: side,
    height: side,
  });
  const pieces = [...groupBy(inked, (square) => labels[square]).values()].flatMap((squares): Picture[] => {
    const box = intersection(squares.map(placeOf).reduce(union), wholeOf(scene.pixels));
    const [short, long] = [box.width, box.height].sort((a, b) => a - b);
    if (short < SEAL.side * side || long > Math.min(SEAL.longest * side, SEAL.elongation * short)) return [];
    if (shareOf(samplesOf(scene.pixels, box, SAMPLES), isRed) > SEAL.mostRed) return [];
    if (scene.found.some((one) => (one.kind === 'chart' || one.kind === 'diagram') && overlaps(one.box, box)))
      return [];
    // A seal has a star or lettering in its middle, which a drawn ring has not.
    const middle = {
      x: box.x + box.width / 3,
      y: box.y + box.height / 3,
      width: box.width / 3,
      height: box.height / 3,
    };
    if (!squares.some((square) => holdsCentreOf(middle, placeOf(square)))) return [];
    const colour = medianColour(squares.flatMap((square) => ink.get(square) ?? []));
    return [{ kind: 'picture', box, colours: [toHex(colour)], seal: true }];
  });
  // A seal that dark text cuts in two is still one.
  const seals = pieces.filter(
    ({ box }) => !pieces.some((other) => overlaps(padded(other.box, side), box) && areaOf(other.box) > areaOf(box)),
  );
  // Its rim looks like a drawn ellipse.
  scene.found = scene.found.filter(
    (one) => one.kind !== 'mark' || one.shape !== 'ellipse' || !seals.some(({ box }) => holdsCentreOf(box, one.box)),
  );
  return seals;
};
