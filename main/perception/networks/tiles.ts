/** Cuts a picture into tiles for a network, without the empty room in them, and puts the answers together again. */
import type { Pixels } from '../../page/pixels.ts';
import { sumOf } from '../../page/statistics.ts';
import { asWords } from '../image/rows.ts';
import type { Plane } from '../scene/maps.ts';

export interface Tile {
  /** What the network is shown. Its sides are multiples of `GRAIN`. */
  shown: Pixels;
  /** Writes one of the network's answers into the plane of the whole picture. */
  paste(answer: Uint8Array, plane: Plane): void;
}

/** Both networks halve their input five times. */
export const GRAIN = 32;
/** What a tile answers for. A network needs up to 300 bytes a pixel. */
const LONGEST = { across: 640, down: 352 };
/** How much more it is shown on each side. */
const MARGIN = 32;
/** Rows and columns are left out in blocks of this many, and so many blocks stay on each side of what is drawn. */
const BLOCK = 8;
const CLEAR_BLOCKS = 2;
/** Neighbouring pixels that differ by no more have nothing drawn between them. */
const NOISE = 3;

interface Span {
  from: number;
  to: number;
}

/** One side of a tile: the stretches that are shown, and the one that it answers for. */
interface Side {
  kept: Span[];
  own: Span;
}

const lengthOf = ({ from, to }: Span): number => to - from;
const padded = (length: number): number => Math.ceil(length / GRAIN) * GRAIN;

function spansOf(side: number, longest: number): { own: Span; seen: Span }[] {
  const count = Math.max(1, Math.ceil((padded(side) - 2 * MARGIN) / longest));
  const cut = (index: number): number => Math.min(side, Math.round((padded(side) * index) / count / GRAIN) * GRAIN);
  return Array.from({ length: count }, (_, index) => {
    const own = { from: cut(index), to: cut(index + 1) };
    return { own, seen: { from: Math.max(0, own.from - MARGIN), to: Math.min(side, own.to + MARGIN) } };
  });
}

/** Whether each byte of a stretch is like the one that lies `back` before it. */
function repeats(bytes: DataView, from: number, to: number, back: number): boolean {
  for (let at = from; at < to;) {
    if (at + 4 <= to && bytes.getInt32(at) === bytes.getInt32(at - back)) at += 4;
    else if (Math.abs(bytes.getUint8(at) - bytes.getUint8(at++ - back)) > NOISE) return false;
  }
  return true;
}

/** The stretches near a block that is not even. The first block always stays, to answer for those that follow it. */
function keptOf(seen: Span, isEven: (block: Span) => boolean): { kept: Span[]; isBlank: boolean } {
  const kept: Span[] = [{ from: seen.from, to: Math.min(seen.to, seen.from + BLOCK) }];
  let isBlank = true;
  for (let from = seen.from; from < seen.to; from += BLOCK) {
    if (isEven({ from: Math.max(seen.from + 1, from), to: Math.min(seen.to, from + BLOCK) })) continue;
    isBlank = false;
    const [last, to] = [kept[kept.length - 1], Math.min(seen.to, from + (CLEAR_BLOCKS + 1) * BLOCK)];
    if (from - CLEAR_BLOCKS * BLOCK <= last.to) last.to = to;
    else kept.push({ from: from - CLEAR_BLOCKS * BLOCK, to });
  }
  return { kept, isBlank };
}

/** The last row and column are repeated up to a multiple of `GRAIN`. */
function cutOut({ data, width, channels }: Pixels, columns: Span[], rows: Span[]): Pixels {
  const [across, down] = [columns, rows].map((spans) => padded(sumOf(spans, lengthOf)));
  const [shown, line] = [new Uint8Array(across * down * channels), across * channels];
  let at = 0;
  for (const span of rows) {
    for (let y = span.from; y < span.to; y++) {
      const end = at + line;
      for (const { from, to } of columns) {
        shown.set(data.subarray((y * width + from) * channels, (y * width + to) * channels), at);
        at += (to - from) * channels;
      }
      for (; at < end; at++) shown[at] = shown[at - channels];
    }
  }
  for (; at < shown.length; at += line) shown.copyWithin(at, at - line, at);
  return { data: shown, width: across, height: down, channels };
}

/** In steps of a plane, for the part that a tile answers for: where each stretch was shown, and where the next begins. */
function placesOf({ kept, own }: Side, step: number): (Span & { shown: number; next: number })[] {
  let shown = 0;
  return kept.flatMap(({ from, to }, index) => {
    const start = shown - from;
    shown += to - from;
    const [first, next] = [Math.max(from, own.from), Math.min(kept[index + 1]?.from ?? own.to, own.to)];
    const end = Math.max(first, Math.min(to, own.to));
    const [steps, places] = [Math.min(first, to) + start, [first, end, next].map((place) => Math.ceil(place / step))];
    return first < next ? [{ from: places[0], to: places[1], next: places[2], shown: steps / step }] : [];
  });
}

/** What was left out takes the answer of the last row or column before it. */
function paste(answer: Uint8Array, shownWidth: number, { data, width, step }: Plane, across: Side, down: Side): void {
  const columns = placesOf(across, step);
  for (const rows of placesOf(down, step)) {
    for (let y = rows.from; y < rows.next; y++) {
      const start = ((rows.shown + Math.min(y, rows.to - 1) - rows.from) * shownWidth) / step;
      for (const { from, to, next, shown } of columns) {
        const end = start + shown + to - from;
        data.set(answer.subarray(start + shown, end), y * width + from);
        if (next > to && answer[end - 1] > 0) data.fill(answer[end - 1], y * width + to, y * width + next);
      }
    }
  }
}

/** A tile on which nothing is drawn is passed over. */
export function* tilesOf(pixels: Pixels): Generator<Tile> {
  const { data, width, channels } = pixels;
  const bytes = asWords(data);
  const isAlike = (rows: Span, columns: Span, back: number): boolean => {
    for (let row = rows.from * width; row < rows.to * width; row += width)
      if (!repeats(bytes, (row + columns.from) * channels, (row + columns.to) * channels, back * channels))
        return false;
    return true;
  };
  for (const down of spansOf(pixels.height, LONGEST.down)) {
    for (const across of spansOf(width, LONGEST.across)) {
      const rows = keptOf(down.seen, (block) => isAlike(block, across.seen, width));
      const columns = keptOf(across.seen, (block) => rows.kept.every((span) => isAlike(span, block, 1)));
      if (rows.isBlank && columns.isBlank) continue;
      const shown = cutOut(pixels, columns.kept, rows.kept);
      const sides = [
        { ...across, ...columns },
        { ...down, ...rows },
      ] as const;
      yield { shown, paste: (answer, plane) => paste(answer, shown.width, plane, ...sides) };
    }
  }
}
