/** What a finder of marks, controls, charts and the like is given. Everything is in the pixels of the upright page. */
import type { Element } from '../../page/elements.ts';
import type { Notice } from '../../page/notice.ts';
import type { Pixels } from '../../page/pixels.ts';
import type { Pause } from '../contract.ts';
import type { Segment } from '../layout/segment.ts';
import type { Furniture } from '../scene.ts';
import type { SceneMaps } from '../scene/maps.ts';
import type { Trace } from '../trace.ts';

export interface ReadScene extends Furniture {
  /** Opaque. */
  pixels: Pixels;
  /** What the scene network says of each place. */
  maps: SceneMaps;
  /** The text, before it is laid out. A finder may flag its words, and take out what is not the page's own text. */
  segments: Segment[];
  /** What the finders before this one found. */
  found: Element[];
  notices: Notice[];
  /** Reads the level text in other pixels, such as a slanted label once it is turned. */
  read(pixels: Pixels): Promise<Segment[]>;
  pause: Pause;
  trace?: Trace;
}

export type Finder = (scene: ReadScene) => Promise<Element[]>;
