import jsQR from 'jsqr';
import { fromPixels } from '../documents/images/pixels.ts';
import { areaOf, between, type Box, holdsCentreOf, intersection, padded, scaled, wholeOf } from '../page/box.ts';
import type { Pixels } from '../page/pixels.ts';
import { backdropOf } from './page-picture.ts';

/** A part is searched at most this large, and a small one enlarged, so that its modules are a few pixels wide. */
const SEARCH_SIDE = { least: 400, most: 1400 };
const QUIET_ZONE = 12;
const MOST_PARTS_SEARCHED = 24;

export interface QrCode {
  text: string;
  box: Box;
}

async function codeIn(pixels: Pixels, area: Box, backdrop: number, known: QrCode[]): Promise<QrCode | undefined> {
  const side = Math.max(area.width, area.height);
  const zoom = Math.min(SEARCH_SIDE.most / side, Math.ceil(SEARCH_SIDE.least / side));
  const { width, height } = scaled(area, zoom);
  const flat = await fromPixels(pixels)
    .extract({ left: area.x, top: area.y, width: area.width, height: area.height })
    .flatten({ background: { r: backdrop, g: backdrop, b: backdrop } })
    .resize(width, height, { fit: 'fill' })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer();
  for (const { box } of known) {
    const hidden = intersection(
      scaled({ ...box, x: box.x - area.x, y: box.y - area.y }, zoom),
      wholeOf({ width, height }),
    );
    for (let y = hidden.y; y < hidden.y + hidden.height; y++)
      flat.fill(255, (y * width + hidden.x) * 4, (y * width + hidden.x + hidden.width) * 4);
  }
  const code = jsQR(new Uint8ClampedArray(flat), width, height);
  if (!code?.data) return undefined;
  const { topLeftCorner, topRightCorner, bottomLeftCorner, bottomRightCorner } = code.location;
  const corners = [topLeftCorner, topRightCorner, bottomLeftCorner, bottomRightCorner];
  const [xs, ys] = [corners.map(({ x }) => area.x + x / zoom), corners.map(({ y }) => area.y + y / zoom)];
  return { text: code.data, box: between(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)) };
}

/** The decoder finds one code at most, and is confused by two, so each graphic is searched first, and known codes are hidden. */
export async function qrCodesIn(pixels: Pixels, graphics: Box[]): Promise<QrCode[]> {
  const whole = wholeOf(pixels);
  const backdrop = backdropOf(pixels);
  const parts = graphics
    .toSorted((a, b) => areaOf(b) - areaOf(a))
    .slice(0, MOST_PARTS_SEARCHED)
    .map((box) => intersection(padded(box, QUIET_ZONE + Math.round(Math.min(box.width, box.height) / 8)), whole));
  const codes: QrCode[] = [];
  for (const area of [...parts, whole]) {
    const code = await codeIn(pixels, area, backdrop, codes);
    if (code && !codes.some((known) => holdsCentreOf(known.box, code.box))) codes.push(code);
  }
  return codes;
}
