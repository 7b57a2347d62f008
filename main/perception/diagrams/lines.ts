/** Follows the ink between the nodes, and says what each line ends at. */
import type { Marker } from '../../page/diagram.ts';
import { heightOf, type Rect, widthOf } from '../../page/rect.ts';
import { sumOf } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { overDashes, overLabels, tiedToLines } from './gaps.ts';
import { uncrossed, untangled } from './knots.ts';
import { withoutLabels } from './labels.ts';
import { countAt, halfWidthOf, headNear, isSwollen, type Linework } from './markers.ts';
import { fillRect, fillStretches, partsOf } from './masks.ts';
import { advanced, COMPASS, distance, heading, type Point, turn } from './points.ts';
import type { Shape } from './shapes.ts';
import type { Sheet } from './sheet.ts';
import { strandsOf } from './skeleton.ts';
import { eraseOutline, type Outline } from './straight.ts';
import { type End, endsOf, knotsOf } from './strands.ts';

/** A free end of a line. */
export interface Terminal {
  end: End;
  shape?: Shape;
  marker?: Marker;
}

export interface Lines {
  ends: End[];
  terminals: Map<End, Terminal>;
}

/** How far short of its node a line may stop, when it points at it and when it does not. */
const REACH = { ahead: 2.3, beside: 0.8, besideRecord: 2.2 };
/** The inside of a block arrow is the largest. */
const LARGEST_HOLLOW = { across: 2.4, along: 6 };
/** More is no drawing that can be followed. */
const MOST = { inkPixels: 150_000, strands: 4000 };

/** Which shape covers each pixel. */
class Covers {
  readonly #owners: Int16Array;
  readonly #width: number;
  readonly #shapes: Shape[];

  constructor({ width, height }: Sheet, shapes: Shape[]) {
    [this.#owners, this.#width, this.#shapes] = [new Int16Array(width * height).fill(-1), width, shapes];
    shapes.forEach(({ cover, kind, labels }, index) => {
      fillStretches(this.#owners, width, cover, index);
      if (kind === 'icon') for (const label of labels) fillRect(this.#owners, width, label, index);
    });
  }

  at({ x, y }: Point): Shape | undefined {
    const owner = this.#owners[Math.round(y) * this.#width + Math.round(x)];
    return owner >= 0 ? this.#shapes[owner] : undefined;
  }

  /** The first covered point on any of these ways. */
  first(from: Point, ways: Point[], pixels: number): Point | undefined {
    for (let ahead = 1; ahead <= pixels; ahead++) {
      const way = ways.find((one) => this.at(advanced(from, one, ahead)));
      if (way) return advanced(from, way, ahead);
    }
    return undefined;
  }
}

/** Fills small closed figures, so that a hollow arrowhead thins as a solid one does. */
function toLinework(sheet: Sheet, ink: Uint8Array): Linework {
  const hollows = new Uint8Array(ink.length);
  for (const part of partsOf(ink, sheet.width, 0)) {
    const [short, long] = [widthOf(part), heightOf(part)].sort((a, b) => a - b);
    if (short > LARGEST_HOLLOW.across * sheet.size || long > LARGEST_HOLLOW.along * sheet.size) continue;
    fillStretches(ink, sheet.width, part.stretches, 255);
    if (part.area > 0.03 * sheet.size ** 2) fillStretches(hollows, sheet.width, part.stretches, 255);
  }
  return { sheet, ink, hollows };
}

function inkBetween(sheet: Sheet, shapes: Shape[], covers: Covers, plates: Rect[], outlines: Outline[]): Uint8Array {
  const ink = withoutLabels(sheet, sheet.ink, [...plates, ...shapes.flatMap(({ labels }) => labels)]);
  for (const { cover } of shapes) fillStretches(ink, sheet.width, cover, 0);
  for (const outline of outlines) eraseOutline(sheet, ink, outline);
  // Crumbs of an outline or a shadow cling to their node.
  const clings = (x: number, y: number): boolean => covers.first({ x, y }, COMPASS, 2) !== undefined;
  for (const { stretches } of partsOf(ink, sheet.width, 255))
    if (
      stretches.every(({ y, left, right }) => clings(left, y) && clings(right - 1, y) && clings((left + right) >> 1, y))
    )
      fillStretches(ink, sheet.width, stretches, 0);
  return ink;
}

function terminalOf(work: Linework, covers: Covers, end: End, areRecords: boolean): Terminal {
  const { size } = work.sheet;
  const half = halfWidthOf(work, end.strand.points);
  const ahead = covers.first(end.point, [end.way], REACH.ahead * size + 2 * half);
  const sideways = COMPASS.filter((way) => turn(way, end.way) < 100);
  const beside = covers.first(end.point, sideways, REACH[areRecords ? 'besideRecord' : 'beside'] * size);
  const aslant = covers.first(
    end.point,
    COMPASS.filter((way) => turn(way, end.way) < 40),
    1.5 * size,
  );
  const isAhead = ahead && !(beside && covers.at(beside) !== covers.at(ahead) && distance(beside, end.point) < 3);
  const contact = isAhead ? ahead : (beside ?? aslant);
  const shape = contact && covers.at(contact);
  if (!contact || !shape?.fields)
    return { end, shape, marker: headNear(work, { ...end, half }, end.strand.points.length) };
  const square = covers.first(
    end.point,
    COMPASS.filter((_, at) => at % 4 === 0),
    REACH.besideRecord * size,
  );
  const foot =
    isAhead || !square ? { point: contact, way: end.way } : { point: square, way: heading(end.point, square) };
  return {
    end,
    shape,
    marker: countAt(work, { ...foot, half }) ?? headNear(work, { ...end, half }, end.strand.points.length),
  };
}

export async function followLines(
  sheet: Sheet,
  shapes: Shape[],
  plates: Rect[],
  outlines: Outline[],
  pause: Pause,
): Promise<Lines> {
  const { size, width } = sheet;
  const covers = new Covers(sheet, shapes);
  const work = toLinework(sheet, inkBetween(sheet, shapes, covers, plates, outlines));
  await pause();
  const count = sumOf(partsOf(work.ink, width, 255), ({ area }) => area);
  let strands = count > 0 && count < MOST.inkPixels ? strandsOf(work.ink, width) : [];
  if (strands.length > MOST.strands) strands = [];
  await pause();
  const inNode = (point: Point): boolean => covers.at(point) !== undefined;
  const areRecords = shapes.filter(({ fields }) => fields).length > shapes.length / 2;
  const terminal = (end: End): Terminal => terminalOf(work, covers, end, areRecords);
  strands = untangled(strands, size, (point, pixels) => covers.first(point, COMPASS, pixels) !== undefined);
  strands = overLabels(overDashes(strands, size, inNode), plates, size, inNode);
  await pause();
  // Where one line forks into three, or three join, the arms that lie opposite are not one line with two heads or none.
  const isJunction = (knot: End[]): boolean => {
    const far = knot.filter((end) => end.far.knot === undefined).map((end) => terminal(end.far));
    const heads = far.filter(({ marker }) => marker).length;
    const isSquare = knot.every(({ way }) => Math.min(Math.abs(way.x), Math.abs(way.y)) < 0.25);
    return isSquare && far.every(({ shape }) => shape) && (heads >= 3 || far.length - heads >= 3) && heads > 0;
  };
  strands = uncrossed(strands, size, isJunction).filter(
    ({ points, knots }) => points.length > 0.6 * size || knots.some((knot) => knot !== undefined),
  );
  strands = tiedToLines(strands, (end) => !terminal(end).shape, size);
  await pause();
  const ends = endsOf(strands, 1.2 * size);
  const tied = new Set(
    knotsOf(ends)
      .filter(({ length }) => length > 1)
      .flat(),
  );
  const terminals = new Map(ends.filter((end) => !tied.has(end)).map((end) => [end, terminal(end)]));
  const swells = (end: End): boolean =>
    terminals.has(end) && isSwollen(work, { ...end, half: halfWidthOf(work, end.strand.points) });
  for (const [end, own] of terminals) {
    // Lines that leave from one point are thick there too, so this counts only where nothing else gives a direction.
    if (!own.marker && !terminals.get(end.far)?.marker && swells(end) && !swells(end.far)) own.marker = 'arrow';
  }
  return { ends, terminals };
}
