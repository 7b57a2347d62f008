import type { Device, Matrix, PDFPage } from 'mupdf';
import type { Box, Pixels } from '../../protocol/reading.ts';
import { scaled } from '../boxes.ts';
import type { View } from '../document.ts';
import { mupdf, withObjects, type Own } from './library.ts';

/** A loaded page, and how its points become our pixels. */
export interface Sheet {
  page: PDFPage;
  toPixels: Matrix;
  bounds: Box;
}

const WHITE = 255;
const ALL_BUT_TEXT = [
  'fillPath', 'strokePath', 'clipPath', 'clipStrokePath', 'clipText', 'clipStrokeText', 'fillShade', 'fillImage',
  'fillImageMask', 'clipImageMask', 'popClip', 'beginMask', 'endMask', 'beginGroup', 'endGroup', 'beginTile', 'endTile',
] as const;

function withoutText(target: Device, own: Own): Device {
  const forward = (name: (typeof ALL_BUT_TEXT)[number]) => (...values: unknown[]): unknown => {
    for (const value of values) if (value instanceof mupdf.Image || value instanceof mupdf.Path) own(value);
    return Reflect.apply(target[name], target, values);
  };
  return own(new mupdf.Device(Object.fromEntries(ALL_BUT_TEXT.map((name) => [name, forward(name)]))));
}

export function renderView({ page, toPixels }: Sheet, view: View): Pixels {
  const { x, y, width, height } = scaled(view.box, view.zoom);
  return withObjects((own) => {
    const pixmap = own(new mupdf.Pixmap(mupdf.ColorSpace.DeviceRGB, [x, y, x + width, y + height], false));
    pixmap.clear(WHITE);
    const canvas = own(new mupdf.DrawDevice(mupdf.Matrix.identity, pixmap));
    const device = view.withoutText ? withoutText(canvas, own) : canvas;
    page.run(device, mupdf.Matrix.concat(toPixels, mupdf.Matrix.scale(view.zoom, view.zoom)));
    if (device !== canvas) device.close();
    canvas.close();
    return { data: new Uint8Array(pixmap.getPixels()), width, height, channels: 3 };
  });
}
