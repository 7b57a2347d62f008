/** Finds the highlights and badges that their own letters cut to pieces, and that were therefore taken for ink. */
import { heightOf, type Rect, widthOf } from '../geometry.ts';
import { type Bitmap, colourDistance } from '../image/bitmap.ts';
import { bestOf, groupBy, shareOf } from '../statistics.ts';
import { type Blob, fillOf } from './blobs.ts';
import type { SurfaceMap } from './surfaces.ts';

const SAME_COLOUR = 8;
const MIN_HEIGHT = 9;
/** Of the pixels just inside a plate's outline, this share have its colour. */
const RIM = 0.7;
const LETTERING = { least: 0.04, most: 0.62 };

function rimColour({ left, top, right, bottom }: Rect, { colours, width }: Bitmap): number | undefined {
  const rim: number[] = [];
  for (let x = left; x < right; x++) rim.push(colours[top * width + x], colours[(bottom - 1) * width + x]);
  for (let y = top; y < bottom; y++) rim.push(colours[y * width + left], colours[y * width + right - 1]);
  const [colour] = bestOf(groupBy(rim, (value) => value), ([, same]) => same.length) as [number, number[]];
  return shareOf(rim, (other) => colourDistance(other, colour) <= SAME_COLOUR) >= RIM ? colour : undefined;
}

/** The first and last pixel of a colour in each row that has any. */
function spansOf(rect: Rect, isPlate: (at: number) => boolean, width: number): [number, number][] {
  return Array.from({ length: heightOf(rect) }, (_, row): [number, number] => {
    let [first, last] = [rect.left, rect.right - 1].map((x) => (rect.top + row) * width + x);
    while (first <= last && !isPlate(first)) first++;
    while (last > first && !isPlate(last)) last--;
    return [first, last];
  });
}

function claim(blob: Blob, labels: Int32Array, bitmap: Bitmap, { surfaces, owners }: SurfaceMap): boolean {
  const colour = rimColour(blob, bitmap);
  if (colour === undefined) return false;
  const isPlate = (at: number): boolean => colourDistance(bitmap.colours[at], colour) <= SAME_COLOUR;
  const spans = spansOf(blob, (at) => labels[at] === blob.label && isPlate(at), bitmap.width);
  let [area, lettering, mostStrokes] = [0, 0, 0];
  for (const [first, last] of spans) {
    let strokes = 0;
    for (let at = first; at <= last; at++, area++) {
      if (isPlate(at)) continue;
      lettering++;
      if (isPlate(at - 1)) strokes++;
    }
    mostStrokes = Math.max(mostStrokes, strokes);
  }
  if (mostStrokes < 3 || lettering < LETTERING.least * area || lettering > LETTERING.most * area) return false;
  const { left, top, right, bottom } = blob;
  const owner = surfaces.push({ left, top, right, bottom, colour, rectangular: true });
  for (const [first, last] of spans) for (let at = first; at <= last; at++) owners[at] = isPlate(at) ? owner : 0;
  return true;
}

/** Adds them to the map, and tells whether there were any. */
export function claimPlates(blobs: Blob[], labels: Int32Array, bitmap: Bitmap, map: SurfaceMap): boolean {
  const dense = blobs.filter((blob) => heightOf(blob) >= MIN_HEIGHT && widthOf(blob) >= 1.5 * heightOf(blob) && fillOf(blob) > 0.6);
  return dense.filter((blob) => claim(blob, labels, bitmap, map)).length > 0;
}
