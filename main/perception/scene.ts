/** What is found on a page before any of it is read. */
import { type Rect, toBox } from '../page/rect.ts';
import type { LineImage, LinePicture } from './contract.ts';
import type { Ribbon, SizedCore } from './ink/ribbons.ts';
import type { SceneMaps } from './scene/maps.ts';

/** An area of one background: a page, pane, button or highlight. */
export interface Surface extends Rect {
  /** As 0xrrggbb. */
  colour: number;
  rectangular: boolean;
}

/** The ink of one line of text within one cell, label or block. */
export interface Run extends Rect {
  /** One byte a pixel of the rectangle, as in `LineImage`. */
  ink: Uint8Array;
  picture: LinePicture;
  /** As 0xrrggbb. */
  colours: { background: number; ink: number };
  /** The height of its type's em. */
  size: number;
  /** The grain of its background, as a share of its contrast. */
  noise: number;
  cuts: LineImage['cuts'];
  /** No line was seen there, so it is text only if it reads well. */
  faint?: boolean;
  /** From 0 to 1: how much of its ink the network takes for text. */
  likelihood: number;
}

/** What divides text without being text. */
export interface Furniture {
  /** Thin straight lines, level or upright. One that is `inexact` in a picture of exact ones was not typed. */
  rules: (Rect & { inexact?: true })[];
  surfaces: Surface[];
}

/** How the lines of a page lie. */
export interface Slant {
  /** In degrees clockwise, from -45 to 45. */
  tilt: number;
  /** Most of them run up or down the page. */
  sideways: boolean;
}

export interface Scene extends Slant {
  maps: SceneMaps;
  /** That of its usual type. */
  em: number;
  /** Of the text that goes across the page, and the lines that they make. */
  cores: SizedCore[];
  lines: Ribbon[];
  /** What may be text that goes up or down the page. */
  columns: Ribbon[];
  rules: Rect[];
}

export const lineImageOf = (run: Run): LineImage => ({
  ink: run.ink,
  picture: run.picture,
  noise: run.noise,
  size: run.size,
  cuts: run.cuts,
  box: toBox(run),
});
