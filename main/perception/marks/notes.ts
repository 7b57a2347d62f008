/** Finds what the person typed beside their marks, in the same pen. */
import { apart } from '../../page/colour.ts';
import { heightOf, overlapX, type Rect, rectAt, shareInside } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import { hueFamilyOf } from '../findings/colour-blobs.ts';
import type { ReadScene } from '../findings/finder.ts';
import { looksTyped } from '../findings/ink-kinds.ts';
import { isWordy, textHeightOf, textIndexOf } from '../findings/tokens.ts';
import type { Segment } from '../layout/segment.ts';
import { colouredInkOf } from './pen.ts';
import type { Drawing } from './shapes.ts';
import { gapBetween, textNear } from './targets.ts';

/** In text heights. */
const REACH = { tail: 2.5, beside: 4 };
/** An arrow's tail says by itself that the text is its note, and so allows a looser match of colour. */
const SAME_PEN = { atTail: 80, elsewhere: 30 };
const MOST_LINES = 200;

type Inked = Segment & { ink: number; original: Segment };

const anchorOf = ({ tail, bounds }: Drawing): Rect => (tail ? rectAt(tail) : bounds);

/** A program's own red text lines up with its other text, or runs on from it. */
function isOfThePage(scene: ReadScene, { original: own }: Inked, inked: Set<Segment>): boolean {
  const height = heightOf(own);
  return textNear(textIndexOf(scene), own, 2.5 * height).some((other) => {
    const gap = gapBetween(other, own);
    const runsOn = overlapX(other, own) <= 0 && Math.abs(other.bottom - own.bottom) <= 1 && gap < height;
    return !inked.has(other) && (runsOn || Math.abs(other.left - own.left) <= 1.5 || (own.cells && other.cells));
  });
}

/** The lines of each mark's note, from the top. */
export function notesOf(scene: ReadScene, drawings: Drawing[]): Map<Drawing, Segment[]> {
  const height = textHeightOf(scene);
  const hues = new Set(drawings.map(({ colour }) => hueFamilyOf(colour)));
  const isMarked = (segment: Segment): boolean =>
    drawings.some(
      ({ target, bounds, tail }) => target?.segments.includes(segment) || (!tail && shareInside(segment, bounds) > 0.5),
    );
  const inked = scene.segments.flatMap((segment): Inked[] => {
    const isOfAPen =
      !segment.colours ||
      looksTyped(scene.maps, segment) ||
      hues.has(hueFamilyOf(segment.colours.ink)) ||
      hues.has(hueFamilyOf(segment.colours.background));
    const ink = isOfAPen && isWordy(segment) && !isMarked(segment) ? colouredInkOf(scene.pixels, segment) : undefined;
    const isBadge = segment.text.length <= 2;
    const isFill = ink !== undefined && segment.colours && apart(ink, segment.colours.background) < SAME_PEN.elsewhere;
    return ink === undefined || (isFill && !isBadge) ? [] : [{ ...segment, ink, original: segment }];
  });
  const originals = new Set(inked.map(({ original }) => original));
  const free = new Set(inked.slice(0, MOST_LINES));
  const notes = new Map<Drawing, Inked[]>();
  const give = (drawing: Drawing, first: Inked): void => {
    const lines = [first];
    free.delete(first);
    for (const line of lines) {
      const further = [...free].filter(
        (other) => apart(other.ink, line.ink) <= SAME_PEN.elsewhere && gapBetween(other, line) < 0.8 * heightOf(line),
      );
      for (const other of further) if (free.delete(other)) lines.push(other);
    }
    notes.set(drawing, lines);
  };
  const nearest = (drawing: Drawing, reach: number, test: (line: Inked) => boolean): void => {
    const gapTo = (line: Inked): number => gapBetween(line, anchorOf(drawing));
    const line = bestOf(
      [...free].filter((own) => gapTo(own) <= reach && test(own)),
      (own) => -gapTo(own),
    );
    if (line && !notes.has(drawing)) give(drawing, line);
  };
  const isTyped = (drawing: Drawing, line: Inked): boolean =>
    apart(line.ink, drawing.colour) <= (looksTyped(scene.maps, line) ? SAME_PEN.atTail : SAME_PEN.elsewhere) &&
    !isOfThePage(scene, line, originals);
  for (const arrow of drawings.filter(({ tail }) => tail))
    nearest(
      arrow,
      REACH.tail * height,
      (line) => apart(line.ink, arrow.colour) <= SAME_PEN.atTail || looksTyped(scene.maps, line),
    );
  for (const drawing of drawings) nearest(drawing, REACH.beside * height, (line) => isTyped(drawing, line));
  // Once the person is known to have typed, more of the same type is theirs wherever it stands.
  const known = [...notes.values()].flat();
  const isLikeKnown = (line: Inked): boolean =>
    known.some((other) => other.text.length > 2 && Math.abs(Math.log(heightOf(other) / heightOf(line))) < 0.35);
  for (const drawing of drawings) nearest(drawing, Infinity, (line) => isLikeKnown(line) && isTyped(drawing, line));
  return new Map([...notes].map(([drawing, lines]) => [drawing, lines.map(({ original }) => original)]));
}
