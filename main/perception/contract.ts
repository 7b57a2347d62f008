/** The seams of the built-in engine: what it offers, and what page analysis asks of line recognition. */
import type { Box } from '../page/box.ts';
import type { Element, Page } from '../page/elements.ts';
import type { Pixels } from '../page/pixels.ts';
import type { Span } from '../page/span.ts';
import type { Trace } from './trace.ts';

/** Awaited between the short stretches of a reading, each of which blocks the thread. It rejects to end the reading. */
export type Pause = () => Promise<void>;

export interface Ocr {
  read(pixels: Pixels, pause?: Pause, trace?: Trace): Promise<Page>;
  /** Runs only the finders, on upright pixels whose text is known, as from a PDF's text layer. */
  find(pixels: Pixels, spans: Span[], pause: Pause): Promise<Element[]>;
  release(): Promise<void>;
}

/** The pixels of a run as they are. */
export interface LinePicture {
  /** As 0xrrggbb, in rows as wide as its ink. */
  colours: Int32Array;
  /** The rows that they have above the ink, and as many below. */
  margin: number;
  /** As 0xrrggbb. */
  background: number;
}

/** One upright run of text at the image's own resolution, cut close to its ink, with no ink of its neighbours. */
export interface LineImage {
  /** One byte a pixel: 0 is background, 255 is full ink, and anti-aliasing lies between. */
  ink: Uint8Array;
  picture: LinePicture;
  /** The grain of its background, as a share of its contrast. */
  noise: number;
  /** The height of its type's em, roughly. */
  size: number;
  /** The places across the page where other ink was cut away from a letter. */
  cuts: number[];
  /** Where it was cut from. Its size is that of `ink`; its place lets runs share a character grid. */
  box: Box;
}

/** What the shape network needs of it. */
export type LineInk = Pick<LineImage, 'ink' | 'box'>;

export interface RecognisedCharacter {
  text: string;
  /** Its left and right edges, in the coordinates of the run's box (not relative to it). */
  left: number;
  right: number;
  confidence: number;
  /** What else it may be, each with its odds against `text`, the likeliest first. */
  rivals?: [text: string, odds: number][];
}

export interface RecognisedLine {
  /** Inner spaces are characters too, as many as the picture shows. None lead or trail. Empty if it is not text. */
  characters: RecognisedCharacter[];
  /** Set for monospaced text: column n of its character grid starts at `origin + n * pitch`. */
  grid?: { origin: number; pitch: number };
  /** It looks like writing, in a script that the weights cannot read. */
  foreignScript?: boolean;
  /** The shape network's mean confidence in the characters that it could name, or as Chinese. */
  clarity: number;
}

export interface Recogniser {
  /** Reads the runs of one page together, so that equal glyphs get equal readings. Answers in the same order. */
  read(lines: Iterable<LineImage>, pause: Pause): Promise<RecognisedLine[]>;
  /** A quick mean confidence from the weights alone, to tell which way up a page is. */
  legibility(lines: LineImage[], pause: Pause): Promise<number>;
}
