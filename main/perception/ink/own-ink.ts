/** Decides which pixels of a band are the ink of its run, and not of a neighbour, a rule, an icon or a drawn mark. */
import { INK_KINDS } from '../scene/maps.ts';
import { type Rect, widthOf } from '../../page/rect.ts';
import { quantileOfCounts } from '../../page/statistics.ts';
import { type Band, NOT_INK, type Room } from './band.ts';
import { type Blob, findBlobs, type Labelling } from './blobs.ts';
import { maskInk } from './contrast.ts';

/** A connected part of a run's ink: a letter, a stroke of one, or several that touch. */
export interface Piece extends Blob {
  /** Its highest contrast, and the colour there. */
  peak: number;
  colour: number;
  /** The highest that the network gives it of being text, out of 255. */
  likelihood: number;
}

export interface OwnInk {
  pieces: Piece[];
  /** For each pixel, the label of its piece, 0 for background, and less for ink that is not its own. */
  labels: Int32Array;
  /** The contrast that compression or grain gives the background. */
  noise: number;
  /** The columns where other ink was cut away from a letter, which may have lost a part. */
  cuts: Set<number>;
}

const NOT_TEXT = -1;
export const NEIGHBOURS = -2;
/** The faintest ink: a contrast, a share of the run's strongest, and a multiple of the noise. */
const FLOOR = { least: 6, share: 0.08, mostShare: 0.3, noise: 1.6 };

/** The share of a blob that the network takes for text, above which all of it is, and below which none. */
const WHOLLY = { text: 0.9, letter: 0.7, other: 0.2, wavering: 0.1 };
const STANDING_APART = (['icon', 'caret'] as const).map((name) => INK_KINDS.indexOf(name));
/** In ems. */
const WIDEST_LETTER = 1.15;
const UNDERSCORE = { length: 0.5, depth: 0.25 };
/** Likelihoods out of 255. */
const MAY_BE_TEXT = 50;
const LIKELY = 128;

function eachPixel(blob: Blob, labels: Int32Array, width: number, visit: (at: number, y: number) => void): void {
  for (let y = blob.top; y < blob.bottom; y++) {
    for (let at = y * width + blob.left; at < y * width + blob.right; at++) if (labels[at] === blob.label) visit(at, y);
  }
}

function measureNoise(
  { contrast, text, other, width, middle }: Band,
  em: number,
): { noise: number; strongest: number } {
  const [ground, ink] = [new Int32Array(256), new Int32Array(256)];
  const reach = Math.ceil(0.4 * em) * width;
  for (let at = middle * width - reach; at < middle * width + reach; at += 3) {
    ink[contrast[at]]++;
    if (text[at] < NOT_INK / 4 && other[at] < NOT_INK / 4) ground[contrast[at]]++;
  }
  return { noise: quantileOfCounts(ground, 0.75), strongest: quantileOfCounts(ink, 0.98) };
}

/** The rows that a run's own ink has its middle in. */
type Lane = Pick<Rect, 'top' | 'bottom'>;

/** In close-set lines an underscore rests on the tall letter below it. */
function hasUnderscoreOnTop(blob: Blob, labels: Int32Array, width: number, lane: Lane, em: number): boolean {
  if (
    blob.top >= lane.bottom ||
    blob.top < lane.bottom - UNDERSCORE.depth * em ||
    blob.bottom < lane.bottom + UNDERSCORE.depth * em
  )
    return false;
  const topRow = labels.subarray(blob.top * width + blob.left, blob.top * width + blob.right);
  return topRow.filter((label) => label === blob.label).length >= UNDERSCORE.length * em;
}

interface Verdicts {
  others: number[];
  neighbours: number[];
  /** The columns where ink was cut out of a letter. */
  cuts: Set<number>;
}

/** A blob that the network mostly agrees on is kept or dropped whole, since its pixels are exact and the maps are not. */
function judgeBlobs(
  { blobs, labels }: Labelling,
  band: Band,
  lane: Lane,
  em: number,
  isText: (at: number) => boolean,
): Verdicts {
  const { contrast, kind, width, height, middle } = band;
  const verdicts: Verdicts = { others: [], neighbours: [], cuts: new Set() };
  for (const blob of blobs) {
    let all = 0;
    let ofText = 0;
    let ofIcon = 0;
    let moment = 0;
    for (let y = blob.top; y < blob.bottom; y++) {
      for (let at = y * width + blob.left; at < y * width + blob.right; at++) {
        if (labels[at] !== blob.label) continue;
        all += contrast[at];
        moment += contrast[at] * (y + 0.5);
        if (isText(at)) ofText += contrast[at];
        else if (STANDING_APART.includes(kind[at])) ofIcon += contrast[at];
      }
    }
    const spansLines = (blob.top === 0 || blob.bottom === height) && blob.top < middle && blob.bottom > middle;
    const reachesOut = spansLines || hasUnderscoreOnTop(blob, labels, width, lane, em);
    const isNeighbours = !reachesOut && (moment / all < lane.top || moment / all > lane.bottom);
    const isLetterSized = !reachesOut && widthOf(blob) < WIDEST_LETTER * em;
    // No part of a letter is an icon. Where the network wavers between the two, the recognisers get all of it.
    const mayBeLetter = isLetterSized && ofText >= WHOLLY.wavering * all && ofText + ofIcon >= WHOLLY.text * all;
    const isOurs = mayBeLetter || ofText >= (isLetterSized ? WHOLLY.letter : WHOLLY.text) * all;
    const isOther = !reachesOut && blob.mass < em * em && ofText < WHOLLY.other * all;
    if (isOurs && !isNeighbours && !reachesOut) continue;
    eachPixel(blob, labels, width, (at, y) => {
      if (isNeighbours || (reachesOut && (y + 0.5 < lane.top || y + 0.5 > lane.bottom))) verdicts.neighbours.push(at);
      else if (!isOurs && (isOther || !isText(at))) verdicts.others.push(at);
      else if (!isOurs || reachesOut) verdicts.cuts.add(at % width);
    });
  }
  return verdicts;
}

function toPiece(
  { left, top, right, bottom, label, mass }: Blob,
  labels: Int32Array,
  { text, contrast, colours, width }: Band,
): Piece {
  const piece = { left, top, right, bottom, label, mass, peak: 0, colour: 0, likelihood: 0 };
  for (let y = top; y < bottom; y++) {
    for (let at = y * width + left; at < y * width + right; at++) {
      if (labels[at] !== label) continue;
      piece.likelihood = Math.max(piece.likelihood, text[at]);
      if (contrast[at] <= piece.peak) continue;
      piece.peak = contrast[at];
      piece.colour = colours[at];
    }
  }
  return piece;
}

/** With `unseen`, the network has missed the run, and all ink is text that it does not take for something else. */
export function findOwnInk(band: Band, em: number, room: Room, unseen: boolean): OwnInk {
  const { text, other, contrast, width, middle } = band;
  const { noise, strongest } = measureNoise(band, em);
  const overNoise = noise > 0 ? Math.min(FLOOR.noise * noise + FLOOR.least, FLOOR.mostShare * strongest) : 0;
  const mask = maskInk(
    contrast,
    width,
    Math.max(FLOOR.least, (unseen ? FLOOR.mostShare : FLOOR.share) * strongest, overNoise),
  );
  const lane = { top: middle - room.above, bottom: middle + room.below };
  const isText = (at: number): boolean =>
    text[at] >= LIKELY || (unseen ? other[at] < LIKELY : text[at] >= MAY_BE_TEXT && text[at] >= other[at]);

  const whole = findBlobs(mask, width);
  const { others, neighbours, cuts } = judgeBlobs(whole, band, lane, em, isText);
  for (const dropped of [others, neighbours]) for (const at of dropped) mask[at] = 0;
  const { labels, blobs } = others.length + neighbours.length > 0 ? findBlobs(mask, width) : whole;
  for (const at of others) labels[at] = NOT_TEXT;
  for (const at of neighbours) labels[at] = NEIGHBOURS;
  const pieces = blobs.map((blob) => toPiece(blob, labels, band));
  return { pieces, labels, noise, cuts };
}
