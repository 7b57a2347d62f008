/** Finds text with a line through it, and flags its words. */
import { union } from '../../page/box.ts';
import { isHan, lettersOf } from '../../page/characters.ts';
import { colourDistance, colourNameOf } from '../../page/colour.ts';
import type { Style } from '../../page/emphasis.ts';
import { colourAt } from '../../page/pixels.ts';
import { boundsOf, heightOf, overlapX, overlapY, type Rect, toRect, widthOf } from '../../page/rect.ts';
import { bestOf, quantile, shareOf } from '../../page/statistics.ts';
import { charactersOf, type Word } from '../../page/text.ts';
import { elementsOfKind } from '../../page/tree.ts';
import type { ReadScene } from '../findings/finder.ts';
import { inkOfKind, pointsOf } from '../findings/ink-kinds.ts';
import { type Passage, passageOf, tokensBetween } from '../findings/tokens.ts';
import type { Segment } from '../layout/segment.ts';
import type { SceneMaps } from '../scene/maps.ts';
import { styled } from './styled.ts';

/** Where a strike may lie, as shares of the text's height from its top. */
const MIDDLE = { from: 0.3, to: 0.72 };
/** As a distance from the background. */
const FAINTEST = 36;
/** In text heights. A rule that passes behind a label runs on further. */
const SHORTEST = 1.3;
const OVERHANG = 0.9;
/** The share of its length that is clear above and below, between the letters. Blurred type has none. */
const LEAST_BARE = 0.14;

type InkAt = (x: number, y: number) => number;

function stretchesAt(inkAt: InkAt, segment: Segment, y: number): Rect[] {
  const height = heightOf(segment);
  const found: Rect[] = [];
  const end = Math.ceil(segment.right + 1.5 * height);
  for (let x = Math.floor(segment.left - 1.5 * height), left = x; x <= end; x++) {
    if (x < end && inkAt(x, y) >= FAINTEST) continue;
    if (x - left >= SHORTEST * height) found.push({ left, right: x, top: y, bottom: y + 1 });
    left = x + 1;
  }
  return found;
}

function isStrike(inkAt: InkAt, line: Rect, segment: Segment): boolean {
  const height = heightOf(segment);
  if (Math.max(segment.left - line.left, line.right - segment.right) > OVERHANG * height) return false;
  const columns = Array.from({ length: widthOf(line) - 2 }, (_, index) => line.left + 1 + index);
  const inks = columns.map((x) => inkAt(x, line.top));
  const reach = Math.max(2, Math.round(0.17 * height));
  const bare = columns.filter(
    (x) => Math.max(inkAt(x, line.top - reach), inkAt(x, line.top + reach)) < 0.35 * inkAt(x, line.top),
  );
  if (bare.length < LEAST_BARE * columns.length) return false;
  // Letters that merely touch leave a faint place between them, and a drawn line does not.
  const own = quantile(
    bare.map((x) => inkAt(x, line.top)),
    0.5,
  );
  const hasInkAt = (y: number): boolean => shareOf(columns, (x) => inkAt(x, y) >= FAINTEST) > 0.1;
  return quantile(inks, 0.01) >= 0.72 * own && hasInkAt(line.top - reach) && hasInkAt(line.top + reach);
}

/** A strike may end inside a word, as in `client.oldCall()` or a price with the new one close behind. */
function flagged(word: Word, { left, right }: Rect): Word[] {
  const characters = charactersOf(word);
  const isUnder = characters.map(({ box }) => box.x + box.width / 2 >= left && box.x + box.width / 2 <= right);
  const [first, end] = [isUnder.indexOf(true), isUnder.lastIndexOf(true) + 1];
  if (first < 0) return [word];
  if (end - first === characters.length) return [{ ...word, struck: true }];
  return [characters.slice(0, first), characters.slice(first, end), characters.slice(end)].flatMap((part, index) => {
    if (part.length === 0) return [];
    const [text, box] = [
      part.map((character) => character.text).join(''),
      part.map((character) => character.box).reduce(union),
    ];
    return [{ ...word, text, box, edges: undefined, ...(index === 1 && { struck: true as const }) }];
  });
}

/** The level strokes of a few Chinese characters may well meet, so the scene network must agree. */
function fewestLetters(maps: SceneMaps, text: Passage): number {
  if (pointsOf(inkOfKind(maps, text, 'strike')).length >= 0.3 * widthOf(text)) return 2;
  return isHan(text.text) ? 4 : 3;
}

function strikesThrough({ pixels, maps }: ReadScene, segment: Segment, drawn: Rect[]): Style[] {
  const { colours, top } = segment;
  if (!colours || segment.turned) return [];
  const inkAt: InkAt = (x, y) =>
    x < 0 || y < 0 || x >= pixels.width || y >= pixels.height
      ? 0
      : colourDistance(colourAt(pixels, y * pixels.width + x), colours.background);
  const height = heightOf(segment);
  let lines: Rect[] = [];
  for (let y = Math.round(top + MIDDLE.from * height); y <= top + MIDDLE.to * height; y++)
    lines.push(...stretchesAt(inkAt, segment, y).filter((line) => isStrike(inkAt, line, segment)));
  lines = lines.filter(
    (line) => !drawn.some((mark) => overlapX(mark, line) > 0.8 * widthOf(line) && overlapY(mark, line) >= -1),
  );
  const found: Style[] = [];
  for (let line = bestOf(lines, widthOf); line; line = bestOf(lines, widthOf)) {
    const longest = line;
    lines = lines.filter((other) => overlapX(other, longest) <= 0);
    const tokens = tokensBetween(segment, line);
    const text = passageOf([tokens]);
    if (!text || lettersOf(text.text).length < fewestLetters(maps, text)) continue;
    // It covers whole names, from end to end.
    if (
      Math.max(line.left - text.left, text.right - line.right) > 0.45 * height ||
      widthOf(text) < 0.75 * widthOf(line)
    )
      continue;
    segment.words = segment.words?.flatMap((word) => flagged(word, boundsOf(tokens)));
    found.push(styled('struck', colourNameOf(colours.ink), text));
  }
  return found;
}

export async function findStrikes(scene: ReadScene): Promise<Style[]> {
  // The edge of a drawn box may run through the line above its own.
  const drawn = elementsOfKind(scene.found, 'mark').flatMap(({ box, shape }) =>
    shape === 'highlight' ? [] : [toRect(box)],
  );
  const edges = drawn.flatMap((mark) => [
    { ...mark, bottom: mark.top + 8 },
    { ...mark, top: mark.bottom - 8 },
  ]);
  const found: Style[] = [];
  for (const [index, segment] of scene.segments.entries()) {
    if (index % 50 === 0) await scene.pause();
    found.push(...strikesThrough(scene, segment, edges));
  }
  return found;
}
