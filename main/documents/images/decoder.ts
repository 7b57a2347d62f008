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
  frame(index: number): Promise<Frame>;
  close?(): void;
}
