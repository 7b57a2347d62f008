/** MuPDF, with its memory and its log under control. */
import * as mupdf from 'mupdf';
import { between, type Box } from '../../page/box.ts';

export { mupdf };
export type DeviceCallbacks = Partial<Omit<mupdf.Device, keyof mupdf.Shade>>;

/** A page's pixels are those of a print at 200 dpi, whatever it is read at. */
export const PIXELS_PER_POINT = 200 / 72;
export const TO_PIXELS: mupdf.Matrix = mupdf.Matrix.scale(PIXELS_PER_POINT, PIXELS_PER_POINT);

/** MuPDF passes over most faults with a line in its log. These are the ones that lose something of a page. */
const LOSSES =
  /ignoring error|(?:cannot|failed to) decode|padding truncated|as end of file|may not be correct|not a stream|premature end/i;

let onLoss: ((message: string) => void) | undefined;
mupdf.setLog((message) => {
  if (LOSSES.test(message)) onLoss?.(message);
});

export function reportingLosses<Value>(listener: (message: string) => void, work: () => Value): Value {
  onLoss = listener;
  try {
    return work();
  } finally {
    onLoss = undefined;
  }
}

interface Destroyable {
  destroy(): void;
}

export type Own = <Owned extends Destroyable>(object: Owned) => Owned;

/** Destroys each object handed to `own` when the work ends. The garbage collector cannot see how large they are. */
export function withObjects<Value>(work: (own: Own) => Value): Value {
  const objects: Destroyable[] = [];
  try {
    return work((object) => {
      objects.push(object);
      return object;
    });
  } finally {
    for (const object of objects.reverse()) object.destroy();
  }
}

/**
 * A device made of callbacks. MuPDF wraps each argument afresh, and these are destroyed after the call. It wraps a
 * shading without taking a reference, so that one is let go of instead, or the collector would free it a second time.
 */
export function deviceOf(callbacks: DeviceCallbacks): mupdf.Device {
  const tidied = Object.entries(callbacks).map(([name, callback]) => [
    name,
    (...values: unknown[]): unknown => {
      try {
        return Reflect.apply(callback, callbacks, values);
      } finally {
        for (const value of values) {
          if (value instanceof mupdf.Shade) Object.assign(value, { pointer: null });
          (value as Partial<Destroyable>).destroy?.();
        }
      }
    },
  ]);
  return new mupdf.Device(Object.fromEntries(tidied));
}

export function boxOfPdfRect([left, top, right, bottom]: mupdf.Rect): Box {
  return between(left, top, right, bottom);
}
