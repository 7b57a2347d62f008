/** Finds the highlights and badges that their own letters cut to pieces, and that were therefore taken for ink. */
import { blue, colourDistance, green, red } from '../../page/colour.ts';
import { heightOf, type Rect, widthOf } from '../../page/rect.ts';
import { median, shareOf } from '../../page/statistics.ts';
import type { Bitmap } from '../image/bitmap.ts';
import { type Blob, fillOf } from './blobs.ts';
import type { SurfaceMap } from './surfaces.ts';

const MIN_HEIGHT = 9;
/** Of the pixels just inside a plate's outline, this share have its colour. */
const RIM = 0.7;
const LETTERING = { least: 0.04, most: 0.62 };
/** Noise blurs a plate's outline and mottles its colour. */
const SLACK = { exact: { inset: 0, colour: 8 }, lossy: { inset: 1, colour: 26 } };

function rimOf({ left, top, right, bottom }: Rect, inset: number, { colours, width }: Bitmap): number[] {
  const rim: number[] = [];
  for (let x = left + inset; x < right - inset; x++)
    rim.push(colours[(top + inset) * width + x], colours[(bottom - 1 - inset) * width + x]);
  for (let y = top + inset; y < bottom - inset; y++)
    rim.push(colours[y * width + left + inset], colours[y * width + right - 1 - inset]);
  return rim;
}

/** The first and last pixel of the plate in each row. */
function spansOf(rect: Rect, isPlate: (at: number) => boolean, width: number): [number, number][] {
  return Array.from({ length: heightOf(rect) }, (_, row): [number, number] => {
    let [first, last] = [rect.left, rect.right - 1].map((x) => (rect.top + row) * width + x);
    while (first <= last && !isPlate(first)) first++;
    while (last > first && !isPlate(last)) last--;
    return [first, last];
  });
}

function carriesLetters(spans: [number, number][], isPlate: (at: number) => boolean): boolean {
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
  return mostStrokes >= 3 && lettering >= LETTERING.least * area && lettering <= LETTERING.most * area;
}

/** Adds them to the map, and tells whether there were any. */
export function claimPlates(
  blobs: Blob[],
  labels: Int32Array,
  bitmap: Bitmap,
  { surfaces, owners }: SurfaceMap,
  lossy: boolean,
): boolean {
  const known = surfaces.length;
  for (const blob of blobs) {
    if (heightOf(blob) < MIN_HEIGHT || widthOf(blob) < 1.5 * heightOf(blob) || fillOf(blob) <= 0.6) continue;
    const slack = lossy && fillOf(blob) > 0.75 ? SLACK.lossy : SLACK.exact;
    const rim = rimOf(blob, slack.inset, bitmap);
    const colour = [red, green, blue].reduce((high, channel) => (high << 8) | median(rim.map(channel)), 0);
    const matches = (other: number): boolean => colourDistance(other, colour) <= slack.colour;
    if (shareOf(rim, matches) < RIM) continue;
    const isPlate = (at: number): boolean => matches(bitmap.colours[at]);
    const spans = spansOf(blob, (at) => labels[at] === blob.label && isPlate(at), bitmap.width);
    if (!carriesLetters(spans, isPlate)) continue;
    const { left, top, right, bottom } = blob;
    const owner = surfaces.push({ left, top, right, bottom, colour, rectangular: true });
    for (const [first, last] of spans) for (let at = first; at <= last; at++) owners[at] = isPlate(at) ? owner : 0;
  }
  return surfaces.length > known;
}
