/** Settles a word that both networks have read: where they agree it stands, and each difference goes to the surer. */
import { diffArrays } from 'diff';
import { isHan, UNREADABLE } from '../../page/characters.ts';
import { confidenceOf, type Glyph, mean, probabilityOf, ranked, type Readings, textOf, widthOf } from './glyph.ts';
import { seenConfidence, seenText, type Sighting } from './pp-ocr.ts';
import { FOREIGN, FULL_WIDTH, HAN, isUnnamed, shapeOf } from './shapes.ts';

/** What is known of the run that a word stands in. */
export interface Setting {
  height: number;
  /** On a grid the number of characters is certain, so only their identity is open. */
  onGrid: boolean;
  /** From 1 for crisp type down towards 0 for type so worn that the shape network's word counts for little. */
  clarity: number;
}

/** PP-OCR is sure of itself even when wrong, so it can make a reading only so much less likely. */
const LEAST_SUPPORT = 0.04;
const NEUTRAL_SUPPORT = 0.3;
/** Readings that differ only in size or in a detail of the typeface. PP-OCR guesses between them from the word. */
const LOOK_ALIKES = ['0Oo', '1lI|', 'cC', 'sS', 'uU', 'vV', 'wW', 'xX', 'zZ'];
const LOOK_ALIKE_SUPPORT = 1;
/** What the shape network is taken to allow for a reading that it did not think of. */
const OVERLOOKED = 0.001;
const CERTAIN = 0.97;
const CONVINCING = 0.9;
const PLAUSIBLE = 0.5;
/** What PP-OCR reads reliably. It drops or mistakes other signs. */
const FAMILIAR = /^[A-Za-z0-9()%?!/,.:;]$/;
const OVERHANGING = /[rfvwyFPTVWY]/;
/** A reading that the other network disputes is doubtful at best. */
const DISPUTED = 0.79;
/** In line heights: how far off a character PP-OCR may place it, and the widest part of a Chinese character. */
const SLACK = 0.25;
const SLIVER = 0.6;

const plainly = (text: string): string => (isHan(text) ? HAN : text.normalize('NFKD')[0]);
const lookAlike = (a: string, b: string): boolean =>
  LOOK_ALIKES.some((family) => family.includes(a) && family.includes(b));
const liesOn = ({ centre }: Sighting, { left, right }: Glyph, slack: number): boolean =>
  centre >= left - slack && centre <= right + slack;

/** A character such as ① or π, which only PP-OCR can name. */
function isBeyondShapes(sighting: Sighting): boolean {
  return [FOREIGN, UNREADABLE].includes(shapeOf(seenText(sighting))) && seenConfidence(sighting) > CONVINCING;
}

/** Shares a width among what PP-OCR saw there. */
export function spread(left: number, right: number, sightings: Sighting[], wholeness = 1): Glyph[] {
  const between = sightings
    .slice(1)
    .map(({ centre }, i) => Math.min(right, Math.max(left, (centre + sightings[i].centre) / 2)));
  const edges = [left, ...between, right];
  return sightings.map(({ readings }, i) => ({
    left: edges[i],
    right: edges[i + 1],
    readings,
    wholeness,
    monospaced: 0,
  }));
}

/** How well what PP-OCR saw bears out a reading. */
function support(text: string, sighting: Sighting): number {
  const plain = plainly(text);
  const agreement = sighting.readings.reduce((sum, [seen, share]) => sum + (plainly(seen) === plain ? share : 0), 0);
  if (lookAlike(plain, seenText(sighting))) return agreement + LOOK_ALIKE_SUPPORT;
  const sayable = text === HAN || FULL_WIDTH.includes(text) || FAMILIAR.test(text);
  return agreement + (sayable ? LEAST_SUPPORT + NEUTRAL_SUPPORT * (1 - seenConfidence(sighting)) : NEUTRAL_SUPPORT);
}

function combine(glyph: Glyph, sighting: Sighting, { clarity }: Setting): Glyph {
  const [asSeen] = spread(glyph.left, glyph.right, [sighting]);
  if (isBeyondShapes(sighting) && (isUnnamed(textOf(glyph)) || confidenceOf(glyph) < CONVINCING)) return asSeen;
  const seen = shapeOf(seenText(sighting));
  // The shape network may take plain Chinese characters for Korean or Japanese.
  if (textOf(glyph) === FOREIGN && seen === HAN && seenConfidence(sighting) > CERTAIN) return asSeen;
  const candidates: Readings = probabilityOf(glyph.readings, seen) ? glyph.readings : [...glyph.readings, [seen, 0]];
  const readings = ranked(
    candidates.map(([text, share]) => [
      text,
      (text === seen ? Math.max(share, OVERLOOKED) : share) ** clarity * support(text, sighting),
    ]),
  );
  const [[best]] = readings;
  if (best === HAN && seenConfidence(sighting) > (seen === HAN ? 0 : PLAUSIBLE)) return asSeen;
  const agreed = plainly(best) === plainly(seenText(sighting));
  return {
    ...glyph,
    readings,
    wholeness: agreed ? 1 - (1 - glyph.wholeness) * (1 - 0.8 * seenConfidence(sighting)) : glyph.wholeness,
  };
}

/** How much a glyph's reading counts against PP-OCR's. `attached` is for one in a longer word, which is seldom an icon. */
function trustIn(glyph: Glyph, attached: boolean, { clarity }: Setting): number {
  const text = textOf(glyph);
  if (text === HAN) return PLAUSIBLE * confidenceOf(glyph);
  if (isUnnamed(text)) return confidenceOf(glyph) * clarity * (attached ? 0.8 : 1.1);
  return confidenceOf(glyph) * Math.sqrt(clarity) * (FAMILIAR.test(text) ? 1.05 : 1.4);
}

/** A stretch where the two differ, between glyphs on which they agree. */
interface Dispute {
  glyphs: Glyph[];
  sightings: Sighting[];
  neighbours: [Glyph, Sighting][];
}

/** Kerning tucks a full stop or a comma under the arm of an r or a T, where the shape network misses it. */
function isTucked({ glyphs, sightings, neighbours }: Dispute): boolean {
  const [before] = neighbours.at(0) ?? [];
  return (
    glyphs.length === 0 &&
    sightings.length === 1 &&
    /[.,]/.test(seenText(sightings[0])) &&
    seenConfidence(sightings[0]) > PLAUSIBLE &&
    !!before &&
    before.left < sightings[0].centre &&
    OVERHANGING.test(textOf(before))
  );
}

function settle(dispute: Dispute, setting: Setting): Glyph[] {
  const { glyphs, sightings, neighbours } = dispute;
  if (glyphs.length === sightings.length) return glyphs.map((glyph, i) => combine(glyph, sightings[i], setting));
  const besideHan = neighbours.some(([glyph]) => textOf(glyph) === HAN);
  if (sightings.length === 0 && glyphs.every((glyph) => isUnnamed(textOf(glyph)))) {
    return glyphs.filter((glyph) => !besideHan || widthOf(glyph) > SLIVER * setting.height);
  }
  const chinese = sightings.some((sighting) => isHan(seenText(sighting)));
  const counted = setting.onGrid && !chinese && !glyphs.some((glyph) => isUnnamed(textOf(glyph)));
  if (counted || sightings.length + neighbours.length === 0) return glyphs;

  // Whichever saw nothing here is as sure of that as of what it saw on either side.
  const own = Math.min(
    ...(glyphs.length > 0 ? glyphs : neighbours.map(([glyph]) => glyph)).map((glyph) =>
      trustIn(glyph, neighbours.length > 0, setting),
    ),
  );
  const other =
    sightings.length > 0
      ? mean(sightings.map(seenConfidence))
      : DISPUTED * Math.min(...neighbours.map(([, sighting]) => seenConfidence(sighting)));
  if (other <= own && !isTucked(dispute) && !(sightings.length > 0 && sightings.every(isBeyondShapes))) return glyphs;
  const left = glyphs[0]?.left ?? sightings[0].centre - SLACK * setting.height;
  const right = glyphs.at(-1)?.right ?? sightings[sightings.length - 1].centre + SLACK * setting.height;
  return spread(left, right, sightings, chinese || own < PLAUSIBLE ? 1 : DISPUTED);
}

export function reconcile(word: Glyph[], sightings: Sighting[], setting: Setting): Glyph[] {
  const slack = SLACK * setting.height;
  if (word.length === sightings.length && word.every((glyph, i) => liesOn(sightings[i], glyph, slack))) {
    return word.map((glyph, i) => combine(glyph, sightings[i], setting));
  }
  const comparator = (g: number, s: number): boolean => {
    const [text, seen] = [plainly(textOf(word[g])), plainly(seenText(sightings[s]))];
    return (text === seen || lookAlike(text, seen)) && liesOn(sightings[s], word[g], text === HAN ? 0 : slack);
  };
  const settled: Glyph[] = [];
  let dispute: Dispute = { glyphs: [], sightings: [], neighbours: [] };
  let [g, s] = [0, 0];
  for (const { added, removed, count } of diffArrays([...word.keys()], [...sightings.keys()], { comparator })) {
    for (let i = 0; i < count; i++) {
      if (added) dispute.sightings.push(sightings[s++]);
      else if (removed) dispute.glyphs.push(word[g++]);
      else {
        const pair: [Glyph, Sighting] = [word[g++], sightings[s++]];
        dispute.neighbours.push(pair);
        settled.push(...settle(dispute, setting), combine(...pair, setting));
        dispute = { glyphs: [], sightings: [], neighbours: [pair] };
      }
    }
  }
  return [...settled, ...settle(dispute, setting)];
}
