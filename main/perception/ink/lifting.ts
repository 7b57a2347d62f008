/** Lifts the ink of one run off its background, with every colour at full strength. */
import { blue, colourDistance, green, red } from '../../page/colour.ts';
import type { Pixels } from '../../page/pixels.ts';
import { boundsOf, byLeft, heightOf, type Rect, RowIndex, widthOf } from '../../page/rect.ts';
import { bestOf, groupBy, quantile, sumOf } from '../../page/statistics.ts';
import type { LinePicture } from '../contract.ts';
import type { Run } from '../scene.ts';
import { INK_KINDS, type SceneMaps } from '../scene/maps.ts';
import { type Band, cutBand, type Room } from './band.ts';
import { findOwnInk, NEIGHBOURS, type OwnInk, type Piece } from './own-ink.ts';
import { indexed, type IndexedRibbon, type Ribbon } from './ribbons.ts';

/** In ems from the ribbon, where no neighbour is closer: accents reach up, and underscores down. */
export const ROOM = { ends: 0.7, above: 0.72, below: 0.78 };
/** The share of the way to the next line that is this one's. Descenders go further than ascenders. */
const SHARE_BELOW = 0.57;
/** In ems from the ribbon: the top of a capital, and the baseline. */
const LINE = { top: 0.38, bottom: 0.35 };
/** In ems: ink that is lower than this does not show where its line is, and a dash could be an underscore. */
const LOW_INK = 0.6;
/** Specks this much fainter than their line are compression noise, or an editor's marks for white space. */
const FAINT = 0.3;
/** The side of a small piece and of the least full stop, in ems, and the share of its letters' contrast that a full stop reaches. */
const SPECK = { side: 0.3, fullStop: 0.085, contrast: 0.62 };
/** A thin piece reaches at least this share of the contrast of its colour. */
const THIN_STROKE_PEAK = 0.6;
/** Unclaimed pixels stronger than this are a fine stroke rather than noise. */
const HAIRLINE = 0.18;
/** The cosine between two colours, as seen from their background. */
const SAME_HUE = 0.99;
/** Out of 255: how much likelier a pixel must be to be other ink than text. */
const CLEARLY_OTHER = 100;
const MAY_BE_TEXT = 110;
/** PP-OCR reads through these, and better than round the holes that they would leave. */
const HARMLESS_KINDS = (['underline', 'squiggle', 'strike'] as const).map((kind) => INK_KINDS.indexOf(kind));
/** These lie over letters. Where they have the colour of the letters, to within a share of its contrast, they may be letters. */
const OVERLAID_KINDS = (['mark', 'stamp'] as const).map((kind) => INK_KINDS.indexOf(kind));
const LIKE_INK = 0.4;
/** In heights of the ink. It shows PP-OCR the tail of a letter that was cut away with an underline. */
const PICTURE_MARGIN = 0.16;

function roomOf(own: IndexedRibbon, index: RowIndex<IndexedRibbon>): Room {
  const { left, right, em, middleAt } = own.ribbon;
  const room = {
    left: left - ROOM.ends * em,
    right: right + ROOM.ends * em,
    above: ROOM.above * em,
    below: ROOM.below * em,
  };
  for (const { ribbon: other } of index.near(own, 2 * ROOM.ends * em, 2 * em)) {
    const x = (Math.max(left, other.left) + Math.min(right, other.right)) / 2;
    const step = other.middleAt(x) - middleAt(x);
    const share = em / (em + other.em);
    if (Math.abs(step) > 0.3 * (em + other.em)) {
      if (other.faint) continue;
      if (step > 0) room.below = Math.min(room.below, 2 * share * SHARE_BELOW * step);
      else room.above = Math.min(room.above, 2 * share * (1 - SHARE_BELOW) * -step);
    } else if (other.left >= right) room.right = Math.min(room.right, (right + other.left) / 2 - 1);
    else if (other.right <= left) room.left = Math.max(room.left, (left + other.right) / 2);
  }
  return room;
}

function haveSameHue(a: number, b: number, background: number): boolean {
  let [product, squareA, squareB] = [0, 0, 0];
  for (const channel of [red, green, blue]) {
    const [fromA, fromB] = [channel(a) - channel(background), channel(b) - channel(background)];
    product += fromA * fromB;
    squareA += fromA * fromA;
    squareB += fromB * fromB;
  }
  return product >= SAME_HUE * Math.sqrt(squareA * squareB);
}

/** Copies a piece and the unclaimed fringe round it, scaled so that `full` becomes 255. */
function copyPiece(
  piece: Piece,
  full: number,
  { contrast, width }: Band,
  { labels, noise }: OwnInk,
  rect: Rect,
  ink: Uint8Array,
): void {
  const [left, right] = [Math.max(rect.left, piece.left - 1), Math.min(rect.right, piece.right + 1)];
  const { label } = piece;
  const grain = Math.min(noise, FAINT * full);
  for (let y = Math.max(rect.top, piece.top - 1); y < Math.min(rect.bottom, piece.bottom + 1); y++) {
    for (let x = left, at = y * width + left; x < right; x++, at++) {
      if (contrast[at] <= grain || (labels[at] !== 0 && labels[at] !== label)) continue;
      const touches =
        labels[at - 1] === label ||
        labels[at + 1] === label ||
        labels[at - width] === label ||
        labels[at + width] === label;
      if (labels[at] !== label && !touches && contrast[at] <= HAIRLINE * full) continue;
      ink[(y - rect.top) * widthOf(rect) + x - rect.left] = Math.min(
        255,
        Math.round((255 * (contrast[at] - grain)) / (full - grain)),
      );
    }
  }
}

function copyInk(pieces: Piece[], band: Band, own: OwnInk, rect: Rect): Pick<Run, 'ink' | 'colours'> {
  const background =
    bestOf(
      groupBy([...band.grounds.subarray(rect.left, rect.right)], (colour) => colour),
      ([, same]) => same.length,
    )?.[0] ?? 0;
  const byColour = groupBy(pieces, ({ colour }) => colour);
  const strongestFirst = [...byColour.values()].map(([piece]) => piece).sort((a, b) => b.peak - a.peak);
  const ink = new Uint8Array(widthOf(rect) * heightOf(rect));
  const masses = new Map<number, number>();
  for (const group of byColour.values()) {
    const [{ peak, colour }] = group;
    const model =
      strongestFirst.find(
        (other) => peak >= THIN_STROKE_PEAK * other.peak && haveSameHue(colour, other.colour, background),
      ) ?? group[0];
    for (const piece of group) copyPiece(piece, Math.max(model.peak, piece.peak), band, own, rect, ink);
    masses.set(model.colour, (masses.get(model.colour) ?? 0) + sumOf(group, ({ mass }) => mass));
  }
  return { ink, colours: { background, ink: bestOf(masses, ([, mass]) => mass)?.[0] ?? 0 } };
}

/**
 * The run's pixels as they are, so that a fault in lifting its ink does not mislead both networks. Only the lines
 * round it, and what the scene network is sure is not text, are painted over.
 */
function copyPicture(band: Band, { labels }: OwnInk, rect: Rect, { background, ink }: Run['colours']): LinePicture {
  const { colours, grounds, width, text, other, kind } = band;
  const margin = Math.round(PICTURE_MARGIN * heightOf(rect));
  const picture = new Int32Array(widthOf(rect) * (heightOf(rect) + 2 * margin)).fill(background);
  const isLikeInk = (at: number): boolean =>
    colourDistance(colours[at], ink) < LIKE_INK * colourDistance(ink, background);
  const isForeign = (at: number): boolean => {
    if (labels[at] > 0 || labels[at] === NEIGHBOURS) return labels[at] === NEIGHBOURS;
    if (other[at] <= text[at] + CLEARLY_OTHER || HARMLESS_KINDS.includes(kind[at])) return false;
    return !(OVERLAID_KINDS.includes(kind[at]) && isLikeInk(at));
  };
  for (let y = Math.max(0, rect.top - margin); y < Math.min(band.height, rect.bottom + margin); y++) {
    for (
      let x = rect.left, at = y * width + x, to = (y - rect.top + margin) * widthOf(rect);
      x < rect.right;
      x++, at++, to++
    ) {
      picture[to] = isForeign(at) ? grounds[x] : colours[at];
    }
  }
  return { colours: picture, margin, background };
}

/** Specks are noise, dust, or an editor's marks for white space: fainter and smaller than a full stop beside them would be. */
function speckTest(pieces: Piece[], em: number): (piece: Piece) => boolean {
  const isSmall = (piece: Piece): boolean => Math.max(widthOf(piece), heightOf(piece)) <= SPECK.side * em;
  const letters = pieces.filter((piece) => !isSmall(piece)).sort(byLeft);
  return (piece) => {
    if (!isSmall(piece) || letters.length === 0) return false;
    const next = letters.findIndex(({ left }) => left > piece.left);
    const beside = next < 0 ? letters.slice(-1) : letters.slice(Math.max(0, next - 1), next + 1);
    const share = piece.peak / Math.min(...beside.map(({ peak }) => peak));
    return share < FAINT || (share < SPECK.contrast && share * piece.mass < (SPECK.fullStop * em) ** 2);
  };
}

function textShareOf({ text, other, width }: Band, { labels }: OwnInk, rect: Rect): number {
  let [ofText, ofOther] = [1, 0];
  for (let y = rect.top; y < rect.bottom; y++) {
    for (let at = y * width + rect.left; at < y * width + rect.right; at++) {
      if (labels[at] === 0) continue;
      ofText += text[at];
      ofOther += other[at];
    }
  }
  return ofText / (ofText + ofOther);
}

interface Lifting {
  pixels: Pixels;
  maps: SceneMaps;
  /** The ribbons go down the page. Each run is then given mirrored in the diagonal, as its ribbon is. */
  upright?: boolean;
}

function lift(ribbon: Ribbon, room: Room, { pixels, maps, upright = false }: Lifting): Run | undefined {
  const { em, unseen = false } = ribbon;
  const band = cutBand(pixels, maps, ribbon, room, upright);
  const own = findOwnInk(band, em, room, unseen);
  const usualPeak = quantile(
    own.pieces.map(({ peak }) => peak),
    0.75,
  );
  const isSpeck = speckTest(own.pieces, em);
  const isBeyondEnds = ({ left, right, likelihood }: Piece): boolean =>
    !unseen && likelihood < MAY_BE_TEXT && (band.left + right < ribbon.left || band.left + left > ribbon.right);
  const pieces = own.pieces.filter((piece) => !isSpeck(piece) && !isBeyondEnds(piece));
  if (pieces.length === 0) return undefined;
  const rect = boundsOf(pieces);
  if (heightOf(rect) < LOW_INK * em || rect.bottom < band.middle + (LINE.bottom * em) / 2) {
    const firstRow = Math.round(ribbon.middleAt(ribbon.left)) - band.middle;
    const lastRow = (upright ? pixels.width : pixels.height) - firstRow;
    rect.top = Math.min(rect.top, Math.max(-firstRow, Math.round(band.middle - LINE.top * em)));
    rect.bottom = Math.max(rect.bottom, Math.min(lastRow, Math.round(band.middle + LINE.bottom * em)));
  }
  const { ink, colours } = copyInk(pieces, band, own, rect);
  const [left, right] = [band.left + rect.left, band.left + rect.right];
  const top = Math.round(ribbon.middleAt((left + right) / 2)) - band.middle + rect.top;
  const picture = copyPicture(band, own, rect, colours);
  return {
    left,
    right,
    top,
    bottom: top + heightOf(rect),
    ink,
    colours,
    picture,
    size: em,
    faint: ribbon.faint,
    likelihood: textShareOf(band, own, rect),
    cuts: [...own.cuts].map((column) => band.left + column),
    noise: own.noise / usualPeak,
  };
}

/** Each run is lifted only when it is drawn. */
export function* liftRuns(ribbons: Ribbon[], lifting: Lifting): Generator<Run> {
  const placed = ribbons.map(indexed);
  const index = new RowIndex(placed);
  for (const one of placed) {
    const run = lift(one.ribbon, roomOf(one, index), lifting);
    if (run) yield run;
  }
}
