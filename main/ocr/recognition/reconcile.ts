/** Settles a word that both networks have read. */
import {
  centreOf, confidenceOf, isHan, mean, probabilityOf, ranked, textOf, type Glyph, type Readings,
} from './glyph.ts';
import type { Sighting } from './pp-ocr.ts';
import { ACCENTED, ASCII, FOREIGN, FULL_WIDTH, HAN, shapeOf, UNREADABLE } from './shapes.ts';

/** PP-OCR is sure of itself even when wrong, so it can make a reading only so much less likely. */
const LEAST_SUPPORT = 0.04;
/** Readings that differ only in size or in a detail of the typeface. PP-OCR guesses between them from the word. */
const LOOK_ALIKES = ['0Oo', '1lI|', 'cC', 'sS', 'vV', 'wW', 'xX', 'zZ'];
const LOOK_ALIKE_SUPPORT = 0.3;
const CONVINCING = 0.9;
const PLAUSIBLE = 0.5;

const seenText = (sighting: Sighting): string => sighting.readings[0][0];
const seenConfidence = (sighting: Sighting): number => sighting.readings[0][1];
const withoutAccent = (text: string): string => text.normalize('NFKD')[0];
const isUnknown = (text: string): boolean => text === FOREIGN || text === UNREADABLE;

/** Full-width letters and digits are a habit of the weights, not something that they see. */
function narrowed(text: string): string {
  return /[\uff01-\uff5d]/.test(text) && !FULL_WIDTH.includes(text) ? text.normalize('NFKC') : text;
}

/** A character such as ① or π, which only PP-OCR can name. */
function isBeyondShapes(sighting: Sighting): boolean {
  return isUnknown(shapeOf(narrowed(seenText(sighting)))) && seenConfidence(sighting) > CONVINCING;
}

function asSeen(place: Pick<Glyph, 'left' | 'right'>, sighting: Sighting): Glyph {
  const readings: Readings = [[narrowed(seenText(sighting)), seenConfidence(sighting)]];
  return { left: place.left, right: place.right, readings, wholeness: 1, monospaced: 0 };
}

/** Shares the width of the glyphs among what PP-OCR saw there. */
function spread(glyphs: Glyph[], sightings: Sighting[]): Glyph[] {
  const [{ left }, { right }] = [glyphs[0], glyphs[glyphs.length - 1]];
  const edges = [left, ...sightings.slice(1).map(({ centre }, i) => (centre + sightings[i].centre) / 2), right];
  return sightings.map((sighting, i) => asSeen({ left: edges[i], right: edges[i + 1] }, sighting));
}

/** How well what PP-OCR saw bears out a reading, or nothing if it has no way to say that reading. */
function support(text: string, sighting: Sighting): number | undefined {
  const plain = withoutAccent(text);
  if (text !== HAN && !ASCII.includes(plain)) return undefined;
  const agrees = (seen: string): boolean => (text === HAN ? isHan(seen) : withoutAccent(seen) === plain);
  const alike = LOOK_ALIKES.some((family) => family.includes(plain) && family.includes(seenText(sighting)));
  // It has hardly any accented letters, and takes ó for 6.
  return sighting.readings.reduce((sum, [seen, share]) => sum + (agrees(seen) ? share : 0), 0)
    + (alike || ACCENTED.includes(text) ? LOOK_ALIKE_SUPPORT : LEAST_SUPPORT);
}

function combine(glyph: Glyph, sighting: Sighting): Glyph {
  if (isBeyondShapes(sighting) && (isUnknown(textOf(glyph)) || confidenceOf(glyph) < CONVINCING)) {
    return asSeen(glyph, sighting);
  }
  const own = support(textOf(glyph), sighting);
  const readings = ranked(glyph.readings.map(([text, share]) => [text, share * (support(text, sighting) ?? 0.3)]));
  if (readings[0][0] === HAN && isHan(seenText(sighting))) return asSeen(glyph, sighting);
  const agreed = (support(readings[0][0], sighting) ?? own ?? 0) > CONVINCING;
  return { ...glyph, readings, wholeness: agreed ? Math.sqrt(glyph.wholeness) : glyph.wholeness };
}

/** Gives each glyph the sighting that lies on it, where there is exactly one. */
function combineInPlace(word: Glyph[], sightings: Sighting[]): Glyph[] {
  return word.map((glyph) => {
    const near = sightings.filter(({ centre }) => Math.abs(centre - centreOf(glyph)) <= (glyph.right - glyph.left) / 2);
    const plausible = near.length === 1 && (isHan(seenText(near[0])) || probabilityOf(glyph.readings, seenText(near[0])));
    return plausible ? combine(glyph, near[0]) : glyph;
  });
}

/** PP-OCR's reading in place of the glyphs, if it is clearly the surer one. */
export function adopt(glyphs: Glyph[], sightings: Sighting[]): Glyph[] | undefined {
  const inked = sightings.filter((sighting) => seenText(sighting) !== ' ');
  // It reads Cyrillic as Latin look-alikes, and icons as Chinese, with every confidence.
  if (inked.length < 2 || mean(glyphs.map((glyph) => probabilityOf(glyph.readings, FOREIGN))) > 0.5) return undefined;
  if (mean(inked.map(seenConfidence)) < CONVINCING) return undefined;
  return spread(glyphs, sightings.slice(sightings.indexOf(inked[0]), sightings.indexOf(inked[inked.length - 1]) + 1));
}

/** Weights of another script have the last word wherever they see it: the shape network knows only that it is foreign. */
export function adoptOtherScript(word: Glyph[], sightings: Sighting[]): Glyph[] | undefined {
  const other = sightings.some((sighting) => shapeOf(narrowed(seenText(sighting))) === FOREIGN);
  return other && mean(sightings.map(seenConfidence)) > PLAUSIBLE ? spread(word, sightings) : undefined;
}

/** On a grid the number of characters is certain, so only their identity is open. */
export function reconcile(word: Glyph[], sightings: Sighting[], onGrid: boolean): Glyph[] {
  if (sightings.length === word.length) return word.map((glyph, i) => combine(glyph, sightings[i]));
  if (sightings.length > 0 && sightings.every(isBeyondShapes)) return spread(word, sightings);
  if (textOf(word[0]) === HAN) {
    const han = sightings.filter((sighting) => isHan(seenText(sighting)));
    if (han.length === word.length) return word.map((glyph, i) => combine(glyph, han[i]));
    const recount = han.length > word.length || word.some((glyph) => confidenceOf(glyph) < CONVINCING);
    return recount && han.length > 0 ? spread(word, han) : combineInPlace(word, sightings);
  }
  const surer = Math.min(...sightings.map(seenConfidence)) > Math.min(...word.map(confidenceOf)) + 0.2;
  const plain = word.every((glyph) => ASCII.includes(textOf(glyph)));
  return (!onGrid && surer && plain && adopt(word, sightings)) || combineInPlace(word, sightings);
}
