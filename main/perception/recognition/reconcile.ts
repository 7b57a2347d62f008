/** Settles a word that both networks have read: where they agree it stands, and each difference goes to the surer. */
import { diffArrays } from 'diff';
import { isHan, UNREADABLE } from '../../page/characters.ts';
import { widthOf } from '../../page/rect.ts';
import { sumOf } from '../../page/statistics.ts';
import { confidenceOf, type Glyph, isVariantOf, mean, probabilityOf, ranked, type Readings, textOf } from './glyph.ts';
import { isRaised, RAISED } from './raised.ts';
import { FOREIGN, HAN, isUnnamed, shapeOf } from './shapes.ts';
import { seenConfidence, seenText, type Sighting } from './sighting.ts';

/** What is known of the run that a word stands in. */
export interface Setting {
  height: number;
  /** On a grid the number of characters is certain, so only their identity is open. */
  onGrid: boolean;
  /** From 1 for crisp type down towards 0 for type so worn that the shape network's word counts for little. */
  clarity: number;
  /** The page has Chinese on it. */
  amongChinese: boolean;
  /** So has the run. */
  hasChinese: boolean;
  /** The run is this one character, so PP-OCR has no word to go by. */
  isAlone: boolean;
}

/** How likely each network is taken to find a reading that it did not think of. PP-OCR knows few signs well. */
const OVERLOOKED = { byShapes: 0.012, familiar: 0.006, sign: 0.25, loneSign: 0.6, beyondShapes: 0.3 };
/** What PP-OCR reads reliably. It drops or mistakes other signs. */
const FAMILIAR = /^[A-Za-z0-9()%?!/,.:;$\ue000-\ue001\ufffd]$/;
/** Readings that differ only in size or in a detail of the typeface. PP-OCR guesses between them from the word. */
const LOOK_ALIKES = ['0Oo', '1lI|', 'cC', 'sS', 'uU', 'vV', 'wW', 'xX', 'zZ'];
/** What PP-OCR's guess leaves for such a reading. Monospaced type is drawn to tell them apart, and has odd words. */
const LOOK_ALIKE_SUPPORT = { onGrid: 0.8, offGrid: 0.12, bar: 0.02 };
/** Signs that are also the whole of a Chinese character. */
const CHINESE_TWINS: Record<string, string> = { 一: '-–—─_', 十: '+┼', 二: '=' };
/** In line heights. A Chinese character is wider than a sign. */
const NARROWEST_HAN = 0.95;
const CONVINCING = 0.88;
const PLAUSIBLE = 0.5;
/** What a character needs that only one network saw: a letter, a sign, and a sign that fills a cell of a grid. */
const UNSECONDED = { letter: 0.92, sign: 0.7, onGrid: 0.5 };
/** A reading that the other network disputes is doubtful at best. */
const DISPUTED = 0.79;
/** In line heights: how far off a character PP-OCR may place it, and the widest part of a Chinese character. */
const SLACK = 0.25;
const SLIVER = 0.6;

const plainly = (text: string): string => (isHan(text) ? HAN : text.normalize('NFKD')[0]);
const lookAlike = (a: string, b: string): boolean =>
  LOOK_ALIKES.some((family) => family.includes(a) && family.includes(b));
const isSame = (a: string, b: string): boolean => plainly(a) === plainly(b) || isVariantOf(a, b);
const liesOn = ({ centre }: Sighting, { left, right }: Glyph, slack: number): boolean =>
  centre >= left - slack && centre <= right + slack;
const isSign = (text: string): boolean => !/[\p{L}\p{N}\p{Co}\ufffd]/u.test(text);
const eitherOf = (a: number, b: number): number => 1 - (1 - a) * (1 - b);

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
function support(text: string, sighting: Sighting, { onGrid, isAlone }: Setting): number {
  const agreement = sumOf(sighting.readings, ([seen, share]) => (isSame(seen, text) || seen === text ? share : 0));
  const seen = seenText(sighting);
  const unsure = 0.3 * (1 - seenConfidence(sighting));
  if (isAlone && isSign(text)) return agreement + OVERLOOKED.loneSign;
  if (!lookAlike(plainly(text), seen))
    return agreement + unsure + (FAMILIAR.test(text) ? OVERLOOKED.familiar : OVERLOOKED.sign);
  const isBar = 'Il'.includes(text) && 'Il'.includes(seen);
  return (
    agreement +
    unsure +
    (onGrid || text === '|' ? LOOK_ALIKE_SUPPORT.onGrid : isBar ? LOOK_ALIKE_SUPPORT.bar : LOOK_ALIKE_SUPPORT.offGrid)
  );
}

/** A bare bar may be I, l or |, and is no likelier to be anything else for that. */
const shapeConfidenceOf = (glyph: Glyph): number =>
  Math.max(
    confidenceOf(glyph),
    glyph.wholeness * sumOf(glyph.readings, ([text, share]) => (lookAlike(text, textOf(glyph)) ? share : 0)),
  );

/** One place that each network has one character for. Their likelihoods are multiplied. */
function combine(glyph: Glyph, sighting: Sighting, setting: Setting): Glyph {
  const [own, seen] = [textOf(glyph), seenText(sighting)];
  const [asSeen] = spread(glyph.left, glyph.right, [sighting]);
  if (CHINESE_TWINS[seen]?.includes(own)) {
    const narrowest = setting.hasChinese && seenConfidence(sighting) > PLAUSIBLE ? NARROWEST_HAN / 2 : NARROWEST_HAN;
    return setting.amongChinese && widthOf(glyph) > narrowest * setting.height ? asSeen : glyph;
  }
  if (own === HAN && isHan(seen)) return asSeen;
  // The shape network knows few raised digits, and takes the others for those.
  if (isRaised(own) && /\d/.test(seen) && seenConfidence(sighting) > PLAUSIBLE)
    return { ...asSeen, readings: [[RAISED[seen], seenConfidence(sighting)]] };
  // PP-OCR makes a 1 of any lone stroke. That it is a stroke is all that it adds.
  if (setting.isAlone && own === '/' && seen === '1' && probabilityOf(glyph.readings, '1') < OVERLOOKED.byShapes)
    return { ...glyph, readings: [[own, Math.max(DISPUTED, confidenceOf(glyph))]] };
  // A character such as ① or π, which only PP-OCR can name.
  const isBeyondShapes = isUnnamed(shapeOf(seen));
  if (isBeyondShapes && isUnnamed(own))
    return seenConfidence(sighting) > (own === UNREADABLE && isHan(seen) ? 0.95 : CONVINCING) ? asSeen : glyph;

  const trust = setting.clarity * (0.5 + 0.5 * glyph.wholeness);
  const candidates: Readings = glyph.readings.some(([text]) => text === seen)
    ? glyph.readings
    : [...glyph.readings, [seen, 0]];
  const isOutsideShapes = isBeyondShapes && !isHan(seen) && !/\d/.test(own) && !setting.onGrid;
  const overlooked =
    (isOutsideShapes ? OVERLOOKED.beyondShapes : OVERLOOKED.byShapes) + (1 - shapeConfidenceOf(glyph)) / 2;
  const weigh = ([text, share]: Readings[number]): Readings[number] => {
    const allowance = text === seen ? overlooked * (isHan(seen) && !setting.amongChinese ? 0.1 : 1) : 0;
    return [text, Math.max(share, allowance) ** trust * support(text, sighting, setting)];
  };
  const readings = ranked(candidates.filter(([text]) => text !== HAN || !isHan(seen)).map(weigh));
  const [[best]] = readings;
  if (isUnnamed(best) && seenConfidence(sighting) > (best === HAN ? PLAUSIBLE : CONVINCING)) return asSeen;
  if (!isSame(best, seen)) return { ...glyph, readings };
  return { ...glyph, readings, wholeness: eitherOf(isSame(own, seen) ? glyph.wholeness : 0, seenConfidence(sighting)) };
}

/** A stretch where the two differ, between glyphs on which they agree. */
interface Dispute {
  glyphs: Glyph[];
  sightings: Sighting[];
  before?: Glyph;
  after?: Glyph;
}

/** Whether a glyph stands though PP-OCR saw nothing in its place. At the end of a word, it is often part of an icon or a border. */
function standsAlone(glyph: Glyph, { before, after }: Dispute, { onGrid, clarity, height }: Setting): boolean {
  const text = textOf(glyph);
  if (isUnnamed(text)) return widthOf(glyph) > SLIVER * height && (before === undefined) === (after === undefined);
  const least = /[\p{L}\p{N}]/u.test(text)
    ? UNSECONDED.letter
    : onGrid && text < '\x7f'
      ? UNSECONDED.onGrid
      : UNSECONDED.sign;
  return confidenceOf(glyph) * Math.sqrt(clarity) >= (before && after ? least - 0.2 : least);
}

function settle(dispute: Dispute, setting: Setting): Glyph[] {
  const { glyphs, sightings, before, after } = dispute;
  if (glyphs.length === sightings.length) return glyphs.map((glyph, i) => combine(glyph, sightings[i], setting));
  if (sightings.length === 0) return glyphs.filter((glyph) => standsAlone(glyph, dispute, setting));
  const other = mean(sightings.map(seenConfidence));
  const chinese = sightings.some((sighting) => isHan(seenText(sighting)));
  const trustIn = (glyph: Glyph): number =>
    confidenceOf(glyph) *
    (isUnnamed(textOf(glyph)) ? (textOf(glyph) === FOREIGN ? 0.9 : 0.7) : FAMILIAR.test(textOf(glyph)) ? 1 : 1.15);
  // Where the shape network saw nothing, it is as sure of that as of what it saw on either side.
  const witnesses = glyphs.length > 0 ? glyphs : [before, after].filter((glyph) => glyph !== undefined);
  const own = Math.min(1, ...witnesses.map(trustIn)) * Math.sqrt(setting.clarity) * (glyphs.length > 0 ? 1 : 0.9);
  const isCounted =
    setting.onGrid &&
    !chinese &&
    (own > PLAUSIBLE ||
      (glyphs.length > 0 &&
        !glyphs.some((glyph) => isUnnamed(textOf(glyph))) &&
        !sightings.some((one) => FAMILIAR.test(seenText(one)))));
  if (isCounted || other <= Math.max(own, glyphs.length > 0 ? 0 : UNSECONDED.sign)) return glyphs;
  const left = glyphs[0]?.left ?? sightings[0].centre - SLACK * setting.height;
  const right = glyphs.at(-1)?.right ?? sightings[sightings.length - 1].centre + SLACK * setting.height;
  return spread(left, right, sightings, chinese || own < DISPUTED ? 1 : DISPUTED);
}

export function reconcile(word: Glyph[], sightings: Sighting[], setting: Setting): Glyph[] {
  const slack = SLACK * setting.height;
  if (word.length === sightings.length && word.every((glyph, i) => liesOn(sightings[i], glyph, slack))) {
    return word.map((glyph, i) => combine(glyph, sightings[i], setting));
  }
  const comparator = (g: number, s: number): boolean => {
    const [text, seen] = [textOf(word[g]), seenText(sightings[s])];
    return (isSame(text, seen) || lookAlike(text, seen)) && liesOn(sightings[s], word[g], text === HAN ? 0 : slack);
  };
  const settled: Glyph[] = [];
  let dispute: Dispute = { glyphs: [], sightings: [] };
  let [g, s] = [0, 0];
  for (const { added, removed, count } of diffArrays([...word.keys()], [...sightings.keys()], { comparator })) {
    for (let i = 0; i < count; i++) {
      if (added) dispute.sightings.push(sightings[s++]);
      else if (removed) dispute.glyphs.push(word[g++]);
      else {
        const glyph = word[g++];
        settled.push(...settle({ ...dispute, after: glyph }, setting), combine(glyph, sightings[s++], setting));
        dispute = { glyphs: [], sightings: [], before: glyph };
      }
    }
  }
  return [...settled, ...settle(dispute, setting)];
}
