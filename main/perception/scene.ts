/** What is found on a page before any of it is read. */
import type { LineImage } from './contract.ts';
import type { Rect } from '../page/rect.ts';

/** An area of one background: a page, pane, button or highlight. */
export interface Surface extends Rect {
  /** As 0xrrggbb. */
  colour: number;
  rectangular: boolean;
}

export interface Run extends Rect {
  /** One byte a pixel of the rectangle, as in `LineImage`. */
  ink: Uint8Array;
  /** As 0xrrggbb. */
  colours: { background: number; ink: number };
  /** Absent when the detector found the run. */
  surface?: Surface;
  /** The runs that its small glyphs make alone, in case the tall ones are a drawing that they label. */
  parts?: Run[];
  /** It seems to run up or down the page. Its parts are then what it makes if read across. */
  turned?: boolean;
}

/** What divides text without being text. */
export interface Furniture {
  /** Thin straight lines, level or upright. */
  rules: Rect[];
  surfaces: Surface[];
}

/** How the lines of a page lie. */
export interface Slant {
  /** In degrees clockwise, from -45 to 45. */
  tilt: number;
  /** They seem to run up or down the page. */
  sideways: boolean;
}

export interface Scene extends Furniture, Slant {
  runs: Run[];
  /** Areas whose ink could not be cut into runs. */
  pictures: Rect[];
}

export function lineImageOf({ ink, left, top, right, bottom }: Run): LineImage {
  return { ink, box: { x: left, y: top, width: right - left, height: bottom - top } };
}
