/** What an opened file offers. Boxes are in the pixels of a page's `width` and `height`. */
import type { Box } from '../page/box.ts';
import type { Element } from '../page/elements.ts';
import type { Notice } from '../page/notice.ts';
import type { Pixels } from '../page/pixels.ts';
import type { Span } from '../page/span.ts';
import type { Outline } from '../protocol/result.ts';

/** A file's bytes, in memory or read as they are asked for. A long scan need never be in memory whole. */
export interface FileBytes {
  length: number;
  subarray(start: number, end: number): Uint8Array;
}

/** Clockwise quarter turns from upright. */
export type QuarterTurns = 0 | 1 | 2 | 3;

export interface LayerSpan extends Span {
  font: string;
  turns: QuarterTurns;
  /** It runs across the page at a slant, as a watermark does. */
  slanted: boolean;
}

export interface PlacedPicture {
  box: Box;
  /** The zoom that shows all of its detail. */
  zoom: number;
}

/** What a PDF page is made of. */
export interface Layer {
  visible: LayerSpan[];
  /** In the file, but not to be seen on the page. */
  hidden: LayerSpan[];
  /** On the sheet, but outside the part of it that the page is cropped to. */
  cropped: LayerSpan[];
  /** Images, and areas of letters drawn as curves. */
  pictures: PlacedPicture[];
  /** Thin level and upright lines. */
  rules: Box[];
  /** Where one plain fill meets another, or the paper. */
  edges: Box[];
  /** What is painted besides text and rules. A plain shape is one patch of colour with few sides. */
  shapes: { box: Box; plain: boolean }[];
  /** Something other than text is painted. */
  hasGraphics: boolean;
}

export interface PageCrop {
  box: Box;
  /** Output pixels for each pixel of the page. */
  zoom: number;
  /** Leaves out the text layer, to show only what it lacks. */
  withoutText?: boolean;
}

export interface SourcePage {
  width: number;
  height: number;
  /** Absent for an image. */
  layer?(): Layer;
  /** The zoom at which to read a part of the page, as near to `wanted` as memory allows. */
  zoomFor(box: Box, wanted: number): number;
  render(crop: PageCrop): Promise<Pixels>;
  /** The first fault that the decoder passed over while it worked on this page. */
  damage?(): string | undefined;
}

interface OpenFile {
  pageCount: number;
  notices: Notice[];
  contents(): Outline['contents'];
  close(): void;
}

export interface KeyFrames {
  numbers: number[];
  /** How many others may differ from these. */
  passedOver: number;
}

export interface PagedDocument extends OpenFile {
  /** The pages of an animation are its frames. An OFD file is opened as a PDF. */
  format: 'image' | 'animation' | 'pdf';
  /** What its pages are drawn from. */
  bytes: FileBytes;
  /** For an animation: the frames in which its picture changes. */
  keyFrames?(pause: () => Promise<void>): Promise<KeyFrames>;
  /** Says that the text layers of these pages will be wanted, so that work on them can begin. */
  expect?(numbers: number[]): void;
  /** The page is valid until `work` ends. */
  withPage<Value>(number: number, work: (page: SourcePage) => Promise<Value>): Promise<Value>;
}

export interface EmbeddedImage {
  kind: 'image';
  /** What the text calls it, such as "Image in cell 3". */
  name: string;
  /** From 1, through the whole file. */
  number: number;
  load(): Uint8Array;
}

/** Its elements have boxes with no area. */
export type Part = Element | EmbeddedImage;

/** A file whose text has an order, but no places. */
export interface FlowDocument extends OpenFile {
  format: 'notebook' | 'word' | 'slides';
  /** Each as its text and images, in the order shown. */
  pages: Part[][];
}

export type Document = PagedDocument | FlowDocument;

export const isFlow = (document: Document): document is FlowDocument => 'pages' in document;
