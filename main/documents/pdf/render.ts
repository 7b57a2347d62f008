import type { Device, Matrix } from 'mupdf';
import { scaled } from '../../page/box.ts';
import type { Pixels } from '../../page/pixels.ts';
import type { PageCrop } from '../document.ts';
import { deviceOf, mupdf, PIXELS_PER_POINT, withObjects } from './library.ts';

/** A page, or the record of one. */
export interface Drawing {
  run(device: Device, matrix: Matrix): void;
}

const WHITE = 255;
const ALL_BUT_TEXT = [
  'fillPath',
  'strokePath',
  'clipPath',
  'clipStrokePath',
  'fillShade',
  'fillImage',
  'fillImageMask',
  'clipImageMask',
  'popClip',
  'beginMask',
  'endMask',
  'beginGroup',
  'endGroup',
  'beginTile',
  'endTile',
] as const;

function withoutText(canvas: Device): Device {
  // Text filled with a pattern or a gradient is a clip, with paint inside it.
  const clipToNothing = (): void =>
    withObjects((own) => canvas.clipPath(own(new mupdf.Path()), false, mupdf.Matrix.identity));
  return deviceOf({
    ...Object.fromEntries(ALL_BUT_TEXT.map((name) => [name, canvas[name].bind(canvas)])),
    clipText: clipToNothing,
    clipStrokeText: clipToNothing,
  });
}

export function renderCrop(drawing: Drawing, crop: PageCrop): Pixels {
  const { width, height } = scaled(crop.box, crop.zoom);
  const scale = PIXELS_PER_POINT * crop.zoom;
  return withObjects((own) => {
    const pixmap = own(new mupdf.Pixmap(mupdf.ColorSpace.DeviceRGB, [0, 0, width, height], false));
    pixmap.clear(WHITE);
    const canvas = own(new mupdf.DrawDevice(mupdf.Matrix.identity, pixmap));
    const device = crop.withoutText ? own(withoutText(canvas)) : canvas;
    // With the box's corner exactly on a pixel, an image at its own zoom is copied, not blurred.
    drawing.run(device, [scale, 0, 0, scale, -crop.box.x * crop.zoom, -crop.box.y * crop.zoom]);
    if (device !== canvas) device.close();
    canvas.close();
    return { data: new Uint8Array(pixmap.getPixels()), width, height, channels: 3 };
  });
}
