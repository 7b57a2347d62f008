/** What PP-OCR is shown, and what it sees there. */
import type { LinePicture } from '../contract.ts';
import type { Readings } from './glyph.ts';

/** The picture of a part of a run. */
export interface PhrasePicture extends LinePicture {
  /** Of its ink. */
  width: number;
  height: number;
  /** Other ink was cut away from one of its letters. */
  isCutInto: boolean;
}

/** A character as PP-OCR sees it. It tells roughly where one is, but not how wide. */
export interface Sighting {
  centre: number;
  readings: Readings;
}

export const seenText = (sighting: Sighting): string => sighting.readings[0][0];
export const seenConfidence = (sighting: Sighting): number => sighting.readings[0][1];
