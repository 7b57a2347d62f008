import type { Sharp } from 'sharp';

/** One image of a file, of which only the header has been read. Its size is that of the upright picture. */
export interface Frame {
  width: number;
  height: number;
  decode(): Promise<Sharp>;
}

export interface Decoder {
  /** Pages, or the frames of an animation. */
  count: number;
  /** For an animation: how long each frame stays, in milliseconds. */
  delays?: number[];
  /** The first frames as one tall image, where that is quicker than decoding each. */
  strip?(count: number): Sharp;
  frame(index: number): Promise<Frame>;
  close?(): void;
}
