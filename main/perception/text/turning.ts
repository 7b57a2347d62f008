/** The ways in which the ink of a run may have to be turned before it can be read. */
import { heightOf, widthOf } from '../../page/rect.ts';
import type { Run } from '../scene.ts';

/** A row of pixels with less ink than this lies between two characters. */
const BLANK = 96;
/** In widths of the column: the tallest single character, the least pitch, and the room between those set in a row. */
const TALLEST = 1.18;
const PITCH = 1.05;
const SPACING = 0.12;

/** `sourceOf` gives, for a place in the new run, the index of its pixel in the old one, or -1. */
function rearranged(run: Run, width: number, height: number, sourceOf: (x: number, y: number) => number): Run {
  const { picture } = run;
  const first = picture.margin * widthOf(run);
  const [ink, colours] = [new Uint8Array(width * height), new Int32Array(width * height).fill(picture.background)];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const source = sourceOf(x, y);
      if (source < 0) continue;
      ink[at] = run.ink[source];
      colours[at] = picture.colours[first + source];
    }
  }
  return {
    ...run,
    right: run.left + width,
    bottom: run.top + height,
    ink,
    cuts: [],
    picture: { ...picture, colours, margin: 0 },
  };
}

export function upsideDown(run: Run): Run {
  return rearranged(run, widthOf(run), heightOf(run), (x, y) => run.ink.length - 1 - y * widthOf(run) - x);
}

/** A column whose letters lie on their sides, to be read from the top. */
export function readDownwards(column: Run): Run {
  return rearranged(
    column,
    widthOf(column),
    heightOf(column),
    (x, y) => (heightOf(column) - 1 - y) * widthOf(column) + x,
  );
}

/** Where each character of a column starts and ends. The strokes of 三 are apart, and two characters may touch. */
function charactersIn(column: Run): [number, number][] {
  const [length, breadth] = [widthOf(column), heightOf(column)];
  const tallest = TALLEST * Math.max(breadth, 0.85 * column.size);
  const strokes: [number, number][] = [];
  for (let x = 0; x < length; x++) {
    let most = 0;
    for (let at = x; at < column.ink.length; at += length) most = Math.max(most, column.ink[at]);
    const last = strokes.at(-1);
    if (most < BLANK) continue;
    if (last?.[1] === x) last[1]++;
    else strokes.push([x, x + 1]);
  }
  const characters: [number, number][] = [];
  for (const [start, end] of strokes) {
    const last = characters.at(-1);
    const count = Math.max(1, Math.round(((end - start) * TALLEST) / tallest - 0.2));
    // The last of those that touch may go on in the next stroke, so none is cut shorter than a whole character.
    const pitch = Math.max((end - start) / count, (PITCH * tallest) / TALLEST);
    const edge = (index: number): number => Math.min(end, Math.round(start + index * pitch));
    if (last && end - last[0] <= tallest) last[1] = end;
    else for (let index = 0; index < count; index++) characters.push([edge(index), edge(index + 1)]);
  }
  return characters;
}

/** A column of upright characters, as Chinese is written downwards, set in a row. */
export function setInARow(column: Run): Run {
  const [length, breadth] = [widthOf(column), heightOf(column)];
  const characters = charactersIn(column);
  const pitch = Math.round(breadth * (1 + SPACING));
  const height = Math.max(breadth, ...characters.map(([start, end]) => end - start));
  return rearranged(column, Math.max(1, pitch * characters.length), height, (x, y) => {
    const character = characters[Math.floor(x / pitch)] ?? [0, 0];
    const start = character[0];
    const end = character[1];
    const along = y + Math.round((start + end - height) / 2);
    return x % pitch < breadth && along >= start && along < end ? (x % pitch) * length + along : -1;
  });
}
