/** Weighs each shape in a stroke: did a person draw it, or the program? */
import { apart } from '../../page/colour.ts';
import type { MarkShape } from '../../page/emphasis.ts';
import { colourAt } from '../../page/pixels.ts';
import { centreX, centreY, heightOf, overlapY, type Rect, rectAt, shareInside, widthOf } from '../../page/rect.ts';
import { groupBy, median, quantile, sumOf } from '../../page/statistics.ts';
import { medianColour } from '../design/palette.ts';
import type { ReadScene } from '../findings/finder.ts';
import { inkSharesOf } from '../findings/ink-kinds.ts';
import { type Passage, textHeightOf, textIndexOf } from '../findings/tokens.ts';
import type { Arrow } from './arrows.ts';
import { isAmongLetters, isInPenColour, isOneOfARow, isOther } from './lettering.ts';
import type { Loop } from './loops.ts';
import { type Pen, weightOfPen } from './pen.ts';
import type { Point } from './stroke.ts';
import { textAbove, textInside, textNear, textOfControlAt, textPointedAt } from './targets.ts';

export interface Drawing {
  shape: MarkShape;
  bounds: Rect;
  colour: number;
  /** The sum of the signs that a person drew it, less those that a program did. */
  weight: number;
  target?: Passage;
  /** What is meant, where that is no text. */
  spot: Rect;
  tail?: Point;
}

const SIGNS = {
  seenAsMark: 3,
  freehand: 3,
  tapered: 2,
  oval: 2,
  crossesSomething: 2,
  arrow: 1,
  fitsItsWords: 1,
  slanted: 1,
  offCentre: 1,
  framesAControl: 1,
  filled: -1,
  hairline: -2,
  holdsNoText: -2,
  alignedWithAField: -2,
  matchesItsText: -2,
  seenAsOther: -2,
  endsOnARule: -3,
  beaded: -4,
  emblem: -20,
  letter: -20,
};
type Signs = Partial<Record<keyof typeof SIGNS, unknown>>;

const LEAST_CROSSINGS = 2;

const weigh = (signs: Signs): number =>
  sumOf(Object.keys(SIGNS) as (keyof Signs)[], (sign) => (signs[sign] ? SIGNS[sign] : 0));

/** What the scene network makes of the stroke's ink. */
function verdictOn({ scene }: Pen, points: Point[]): Signs {
  const { mark, ...others } = inkSharesOf(scene.maps, points);
  return { seenAsMark: mark >= 0.6, seenAsOther: mark < 0.1 && Math.max(...Object.values(others)) >= 0.5 };
}

/** The fields of a form share both their edges. Rounded corners shorten their rules evenly. */
function hasTwin({ rules, surfaces }: ReadScene, loop: Loop): boolean {
  return [...rules, ...surfaces].some((other) => {
    const [left, right] = [other.left - loop.left, loop.right - other.right];
    return (
      Math.abs(left - right) <= 1 &&
      Math.abs(left) <= 2 * loop.thickness + 2 &&
      overlapY(other, loop) < -2 * loop.thickness - 2
    );
  });
}

function isFilled({ pixels }: ReadScene, loop: Loop): boolean {
  const beside = (distance: number): number =>
    medianColour(
      loop.outline.map(({ x, y }) => {
        const across = Math.round(x + Math.sign(x - centreX(loop)) * distance);
        const down = Math.round(y + Math.sign(y - centreY(loop)) * distance);
        const clamp = (value: number, size: number): number => Math.min(size - 1, Math.max(0, value));
        return colourAt(pixels, clamp(down, pixels.height) * pixels.width + clamp(across, pixels.width));
      }),
    );
  return apart(beside(-3), beside(loop.thickness + 3)) > 12;
}

export function weighLoop(pen: Pen, loop: Loop, points: Point[]): Drawing {
  const { scene, stroke, colour, blobs } = pen;
  const [text, height] = [textIndexOf(scene), textHeightOf(scene)];
  const target = textInside(loop, stroke, text);
  const [isEllipse, isRound] = [loop.shape === 'ellipse', Math.abs(Math.log(widthOf(loop) / heightOf(loop))) < 0.2];
  const isInside = (other: Rect): boolean => shareInside(other, loop) > 0.95;
  const ownInk = sumOf(
    blobs.filter((blob) => blob.hue === stroke.blob.hue && isOther(blob, stroke.blob) && isInside(blob)),
    ({ mass }) => mass,
  );
  const message = textNear(text, loop, height).filter(
    ({ top, left }) => top >= loop.bottom && Math.abs(left - loop.left) < 1.5 * height,
  );
  const weight = weigh({
    ...verdictOn(pen, points),
    freehand: loop.freehand,
    oval: isEllipse && !isRound,
    crossesSomething: stroke.crossings(scene.pixels, points, loop.thickness) >= LEAST_CROSSINGS,
    offCentre: target && !target.text.includes('\n') && Math.abs(centreY(target) - centreY(loop)) > 0.2 * height,
    framesAControl: scene.rules.some(
      (rule) =>
        widthOf(rule) > 0.6 * widthOf(loop) &&
        isInside(rule) &&
        rule.top > loop.top + 1 &&
        rule.bottom < loop.bottom - 1,
    ),
    filled: isFilled(scene, loop),
    holdsNoText: !target,
    alignedWithAField: !isEllipse && loop.thickness < Math.max(3, 0.19 * height) && hasTwin(scene, loop),
    matchesItsText: [...(target ? [target] : []), ...message].some((own) => isInPenColour(pen, own)),
    letter: isAmongLetters(pen, loop) || isOneOfARow(pen),
    // A seal, a logo, or a ring round a digit.
    emblem:
      widthOf(loop) < 1.7 * heightOf(loop) &&
      (ownInk > 0.12 * points.length ||
        (!target && (heightOf(loop) < 1.8 * height || loop.thickness > 0.12 * heightOf(loop)))),
  });
  const margin = Math.round(loop.thickness) - 1;
  const bounds = {
    left: loop.left - margin,
    top: loop.top - margin,
    right: loop.right + margin,
    bottom: loop.bottom + margin,
  };
  return {
    shape: loop.shape,
    bounds,
    colour,
    weight: weight + weightOfPen(colour, loop.thickness, height),
    target,
    spot: bounds,
  };
}

export function weighArrow(pen: Pen, arrow: Arrow): Drawing {
  const { scene, stroke, colour } = pen;
  const height = textHeightOf(scene);
  const { tip, tail, heading, thickness, points } = arrow;
  const text = textIndexOf(scene);
  const target = textOfControlAt(tip, scene.surfaces, text, height) ?? textPointedAt(arrow, text, height);
  const weight = weigh({
    ...verdictOn(pen, points),
    arrow: true,
    letter:
      isAmongLetters(pen, rectAt(tip)) || textNear(text, arrow).some((segment) => shareInside(arrow, segment) > 0.9),
    tapered: arrow.tapered,
    beaded: arrow.beaded,
    slanted: Math.min(Math.abs(heading.x), Math.abs(heading.y)) > 0.06,
    crossesSomething: stroke.crossings(scene.pixels, points, thickness) >= LEAST_CROSSINGS,
    holdsNoText: !target,
  });
  // A slice is a little wider than the pen.
  return {
    shape: 'arrow',
    bounds: arrow,
    colour,
    weight: weight + weightOfPen(colour, thickness - 0.5, height),
    target,
    spot: rectAt(tip),
    tail,
  };
}

/** Nothing, unless the stroke is one line, about level, with text along most of it. */
export function weighUnderline(pen: Pen): Drawing | undefined {
  const { scene, stroke, colour } = pen;
  const { blob } = stroke;
  const height = textHeightOf(scene);
  if (widthOf(blob) < 1.5 * height || heightOf(blob) > 0.7 * height + 0.08 * widthOf(blob)) return undefined;
  const columns = groupBy(stroke.points, ({ x }) => x);
  const depths = [...columns.values()].map((column) => column[column.length - 1].y - column[0].y + 1);
  const thickness = median(depths);
  if (thickness > 0.6 * height || quantile(depths, 0.8) > 1.5 * thickness + 1) return undefined;
  const bottomAt = (x: number): number => columns.get(Math.round(x))?.at(-1)?.y ?? blob.bottom;
  const bottoms = Array.from({ length: widthOf(blob) }, (_, index) => bottomAt(blob.left + index));
  const travel = sumOf(
    bottoms.slice(1).map((y, index) => Math.abs(y - bottoms[index])),
    (step) => step,
  );
  const target = textAbove(blob, (x) => bottomAt(x) + 1 - thickness, textIndexOf(scene), height);
  // A line that goes up and down all the way is a squiggle.
  if (!target || widthOf(target) < 0.6 * widthOf(blob) || travel > 0.22 * widthOf(blob) + thickness) return undefined;
  const weight = weigh({
    ...verdictOn(pen, stroke.points),
    freehand: thickness >= 2 && quantile(bottoms, 0.9) - quantile(bottoms, 0.1) >= 2,
    hairline: thickness < 0.09 * height,
    fitsItsWords: thickness >= 2 && target.segments.some((segment) => widthOf(segment) > widthOf(blob) + 2 * height),
    matchesItsText:
      thickness < 0.2 * height && isInPenColour(pen, { ...target, bottom: Math.min(target.bottom, blob.top) }),
    // As the bar under a chosen tab does.
    endsOnARule: scene.rules.some(
      (rule) =>
        overlapY(rule, blob) >= -1 &&
        widthOf(rule) > 2 * height &&
        (Math.abs(rule.left - blob.right) <= 3 ||
          Math.abs(rule.right - blob.left) <= 3 ||
          (rule.left <= blob.left && rule.right > blob.right + height)),
    ),
  });
  return {
    shape: 'underline',
    bounds: blob,
    colour,
    weight: weight + weightOfPen(colour, thickness, height),
    target,
    spot: blob,
  };
}
