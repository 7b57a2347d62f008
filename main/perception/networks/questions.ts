/** What a network thread can be asked. Questions and answers are plain data, so that they can go between threads. */

import type { Pixels } from '../../page/pixels.ts';
import type { LineInk } from '../contract.ts';
import type { Glyph } from '../recognition/glyph.ts';
import type { PhrasePicture, Sighting } from '../recognition/sighting.ts';
import type { MapName } from '../scene/maps.ts';

export interface Questions {
  scene: { asked: Pixels; answer: Record<MapName, Uint8Array> };
  detector: { asked: Pixels; answer: Uint8Array };
  shapes: { asked: LineInk; answer: Glyph[] };
  ppOcr: { asked: PhrasePicture; answer: Sighting[] };
}

export type NetworkName = keyof Questions;
export type Asked<Name extends NetworkName> = Questions[Name]['asked'];
export type Answered<Name extends NetworkName> = Questions[Name]['answer'];
export type Network<Name extends NetworkName> = (asked: Asked<Name>) => Promise<Answered<Name>>;
