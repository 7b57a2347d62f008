/** The page as it is analysed (opaque, perhaps reduced and turned), and the way back to the pixels given. */
import sharp, { type Sharp } from 'sharp';
import type { Box } from '../../page/box.ts';
import { blue, colourDistance, green, red, toHex } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { boundsOf, heightOf, type Rect, toBox, widthOf } from '../../page/rect.ts';
import { bestOf, median, sumOf } from '../../page/statistics.ts';

export interface View {
  pixels: Pixels;
  /** The pixels of the source that one of these spans. */
  step: number;
  toSource(x: number, y: number): [number, number];
}

const BACKDROPS = [0xffffff, 0x000000, 0x808080];
const AMPLE_CONTRAST = 100;
const HALF_OPAQUE = 128;
const BORDER_SAMPLES = 64;

export function fromPixels({ data, width, height, channels }: Pixels): Sharp {
  return sharp(data, { raw: { width, height, channels }, limitInputPixels: false });
}

async function toRgb(image: Sharp): Promise<Pixels> {
  const { data, info } = await image.removeAlpha().toColourspace('srgb').raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height, channels: 3 };
}

/** The backdrop against which the outlines of the visible parts stand out best. None if all is opaque. */
function chooseBackdrop(pixels: Pixels): number | undefined {
  if (pixels.channels !== 4) return undefined;
  const { data } = pixels;
  const outline = new Map<number, number>();
  let translucent = data[3] < 255;
  for (let at = 7; at < data.length; at += 4) {
    if (data[at] < 255) translucent = true;
    const rises = data[at - 4] < HALF_OPAQUE ? data[at] >= HALF_OPAQUE || data[at] > data[at - 4] + 32 : false;
    if (!rises) continue;
    const colour = colourAt(pixels, at >> 2) & 0xf0f0f0;
    outline.set(colour, (outline.get(colour) ?? 0) + 1);
  }
  if (!translucent) return undefined;
  return bestOf(BACKDROPS, (backdrop) =>
    sumOf([...outline], ([colour, count]) => count * Math.min(AMPLE_CONTRAST, colourDistance(colour, backdrop))),
  );
}

export const viewOf = (pixels: Pixels): View => ({ pixels, step: 1, toSource: (x, y) => [x, y] });

export async function opaqueView(pixels: Pixels): Promise<View> {
  const backdrop = chooseBackdrop(pixels);
  return viewOf(
    backdrop === undefined ? pixels : await toRgb(fromPixels(pixels).flatten({ background: toHex(backdrop) })),
  );
}

/** With the same channels as before. */
export async function transformed(pixels: Pixels, change: (image: Sharp) => Sharp): Promise<Pixels> {
  const image = change(fromPixels(pixels)).toColourspace(pixels.channels === 1 ? 'b-w' : 'srgb');
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height, channels: pixels.channels };
}

/** A part of the pixels, stretched to a size, as RGB. */
export function resample(pixels: Pixels, part: Rect, width: number, height: number): Promise<Pixels> {
  const area = { left: part.left, top: part.top, width: widthOf(part), height: heightOf(part) };
  return toRgb(fromPixels(pixels).extract(area).resize(width, height, { fit: 'fill' }));
}

export async function scaleView({ pixels, step, toSource }: View, scale: number): Promise<View> {
  const [width, height] = [pixels.width, pixels.height].map((side) => Math.max(1, Math.round(side * scale)));
  const [stepX, stepY] = [pixels.width / width, pixels.height / height];
  return {
    pixels: await transformed(pixels, (image) => image.resize(width, height, { fit: 'fill', kernel: 'mitchell' })),
    step: step * stepX,
    toSource: (x, y) => toSource(x * stepX, y * stepY),
  };
}

function borderColour(pixels: Pixels): { r: number; g: number; b: number } {
  const { width, height } = pixels;
  const colours = Array.from({ length: BORDER_SAMPLES }, (_, step) => {
    const [x, y] = [width, height].map((side) => Math.floor((side * step) / BORDER_SAMPLES));
    return [x, (height - 1) * width + x, y * width, y * width + width - 1].map((index) => colourAt(pixels, index));
  }).flat();
  return { r: median(colours.map(red)), g: median(colours.map(green)), b: median(colours.map(blue)) };
}

/** With a margin of its border's colour all round. */
export async function padView({ pixels, step, toSource }: View, margin: number): Promise<View> {
  const edges = { left: margin, right: margin, top: margin, bottom: margin, background: borderColour(pixels) };
  return {
    pixels: await toRgb(fromPixels(pixels).removeAlpha().toColourspace('srgb').extend(edges)),
    step,
    toSource: (x, y) => toSource(x - margin, y - margin),
  };
}

/** Turns clockwise about the centre, on a canvas that grows to hold the corners. */
export async function turnView({ pixels, step, toSource }: View, degrees: number): Promise<View> {
  const turned = await transformed(pixels, (image) => image.rotate(degrees, { background: borderColour(pixels) }));
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const [centreX, centreY] = [pixels.width / 2, pixels.height / 2];
  return {
    pixels: turned,
    step,
    toSource(x, y) {
      const [across, down] = [x - turned.width / 2, y - turned.height / 2];
      return toSource(centreX + across * cos + down * sin, centreY - across * sin + down * cos);
    },
  };
}

/** The upright box, in whole pixels of the source, round a box of the view. */
export function sourceBox(view: View, { x, y, width, height }: Box, source: Pixels): Box {
  const corners = [
    [x, y],
    [x + width, y],
    [x, y + height],
    [x + width, y + height],
  ].map(([cornerX, cornerY]) => {
    const [across, down] = view.toSource(cornerX, cornerY);
    const left = Math.min(source.width, Math.max(0, Math.round(across)));
    const top = Math.min(source.height, Math.max(0, Math.round(down)));
    return { left, top, right: left, bottom: top };
  });
  return toBox(boundsOf(corners));
}
