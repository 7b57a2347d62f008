/** Finds what a person drew on the picture, and takes their typed notes out of its text. */
import { colourNameOf, hasHue } from '../../page/colour.ts';
import type { Mark } from '../../page/emphasis.ts';
import { areaOf, byTop, heightOf, shareInside, toBox, widthOf } from '../../page/rect.ts';
import { type ColourBlob, colourOfBlob, vividBlobsOf } from '../findings/colour-blobs.ts';
import type { ReadScene } from '../findings/finder.ts';
import { isWordy, textHeightOf, textIndexOf } from '../findings/tokens.ts';
import { type Segment, toRows } from '../layout/segment.ts';
import { isLike } from '../styles/patches.ts';
import { type Tint, tintsOf } from '../styles/tints.ts';
import { arrowsIn } from './arrows.ts';
import { isHighlighter } from './highlighter.ts';
import { isOfLoop, loopsIn } from './loops.ts';
import { notesOf } from './notes.ts';
import type { Pen } from './pen.ts';
import { seenStrokes } from './seen-strokes.ts';
import { type Drawing, weighArrow, weighLoop, weighUnderline } from './shapes.ts';
import { Stroke } from './stroke.ts';
import { gapBetween, nearestText, textNear } from './targets.ts';

/** Of the signs in shapes.ts: a thick stroke in pure red has this much. */
const ENOUGH_WEIGHT = 4;
const MOST_STROKES = 80;
/** A blob of more pixels is a fill or a photo. */
const HEAVIEST_STROKE = 80_000;
/** In pixels: that of a 5K screen. */
const LARGEST_AREA = 15_000_000;
/** In text heights. */
const SMALLEST = 1.4;

function mayBeDrawn(scene: ReadScene, blob: ColourBlob): boolean {
  const height = textHeightOf(scene);
  if (Math.max(widthOf(blob), heightOf(blob)) < SMALLEST * height || blob.mass > HEAVIEST_STROKE) return false;
  if (areaOf(blob) > LARGEST_AREA) return false;
  const isFrame = widthOf(blob) > 0.95 * scene.pixels.width && heightOf(blob) > 0.9 * scene.pixels.height;
  const isFill = blob.mass > 0.7 * areaOf(blob) && Math.min(widthOf(blob), heightOf(blob)) > height;
  const isLetters = (segment: Segment): boolean =>
    isWordy(segment) &&
    segment.text.length > 1 &&
    hasHue(segment.colours?.ink ?? 0) &&
    shareInside(blob, segment) > 0.9 &&
    heightOf(blob) > 0.5 * heightOf(segment) &&
    widthOf(blob) < 0.7 * widthOf(segment);
  return !isFrame && !isFill && !textNear(textIndexOf(scene), blob).some(isLetters);
}

function drawingsIn(pen: Pen): Drawing[] {
  const { stroke, scene } = pen;
  const height = textHeightOf(scene);
  const loops = loopsIn(stroke, height);
  const rest = stroke.points.filter((point) => !loops.some((loop) => isOfLoop(loop, point)));
  const found = [
    ...loops.map((loop) =>
      weighLoop(
        pen,
        loop,
        stroke.points.filter((point) => isOfLoop(loop, point)),
      ),
    ),
    ...arrowsIn(rest, height).map((arrow) => weighArrow(pen, arrow)),
  ];
  const underline = found.length === 0 && weighUnderline(pen);
  return underline ? [underline] : found;
}

const isSure = ({ weight }: Drawing): boolean => weight >= ENOUGH_WEIGHT;

async function drawingsAmong(scene: ReadScene, candidates: ColourBlob[]): Promise<Drawing[]> {
  const blobs = await vividBlobsOf(scene);
  const strokes = candidates
    .filter((blob) => mayBeDrawn(scene, blob))
    .sort((a, b) => Number(b.hue === 'red') - Number(a.hue === 'red') || areaOf(b) - areaOf(a))
    .slice(0, MOST_STROKES);
  const drawings: Drawing[] = [];
  for (const blob of strokes) {
    await scene.pause();
    drawings.push(...drawingsIn({ scene, blobs, stroke: new Stroke(blob), colour: colourOfBlob(scene.pixels, blob) }));
  }
  return drawings;
}

async function penDrawings(scene: ReadScene): Promise<Drawing[]> {
  const byColour = await drawingsAmong(scene, await vividBlobsOf(scene));
  const isNew = (blob: ColourBlob): boolean =>
    !byColour.filter(isSure).some(({ bounds }) => Math.max(shareInside(blob, bounds), shareInside(bounds, blob)) > 0.5);
  const seen = await drawingsAmong(scene, (await seenStrokes(scene)).filter(isNew));
  // The network's outline is rough, so a shape that only it shows must be about some text.
  const drawings = [...byColour, ...seen.filter(({ target }) => target)];
  await scene.trace?.(
    'marks',
    scene.pixels,
    drawings.map(({ bounds, shape, weight }) => ({
      box: toBox(bounds),
      label: `${shape} ${weight}`,
      colour: weight >= ENOUGH_WEIGHT ? 'green' : 'grey',
    })),
  );
  const sure = drawings.filter(isSure);
  const loops = sure.filter(({ shape }) => shape === 'box' || shape === 'ellipse');
  return sure.map((drawing) => {
    // An arrow that ends at a drawn box means what the box does.
    const loop = drawing.tail && loops.find(({ bounds }) => gapBetween(bounds, drawing.spot) <= textHeightOf(scene));
    return loop?.target ? { ...drawing, target: loop.target } : drawing;
  });
}

function toMark(scene: ReadScene, { shape, bounds, colour, weight, target, spot }: Drawing, note?: Segment[]): Mark {
  const rows = note && toRows(note).map(({ segments }) => segments.map(({ text }) => text).join(' '));
  return {
    kind: 'mark',
    shape,
    box: toBox(bounds),
    colour: colourNameOf(colour).replace('dark ', ''),
    target: target?.text ?? '',
    aim: { box: toBox(target ?? spot) },
    near: target ? undefined : nearestText(spot, textIndexOf(scene), textHeightOf(scene)),
    note: rows?.join('\n'),
    confidence: Math.min(0.99, 0.8 + 0.05 * (weight - ENOUGH_WEIGHT)),
  };
}

export async function findMarks(scene: ReadScene): Promise<Mark[]> {
  const drawn = await penDrawings(scene);
  const notes = drawn.length > 0 ? notesOf(scene, drawn) : new Map<Drawing, Segment[]>();
  const typed = new Set([...notes.values()].flat());
  scene.segments = scene.segments.filter((segment) => !typed.has(segment));
  for (const segment of typed) textIndexOf(scene).delete(segment);
  const isOfAStroke = (tint: Tint): boolean =>
    drawn.some(({ bounds, colour }) => isLike(colour, tint.colour) && shareInside(tint, bounds) > 0.3);
  const highlights = (await tintsOf(scene))
    .filter((tint) => isHighlighter(tint) && !isOfAStroke(tint))
    .map((tint): Drawing => ({
      shape: 'highlight',
      bounds: tint,
      colour: tint.colour,
      weight: ENOUGH_WEIGHT,
      target: tint.text,
      spot: tint,
    }));
  return [...drawn, ...highlights]
    .sort((a, b) => byTop(a.bounds, b.bounds))
    .map((drawing) => toMark(scene, drawing, notes.get(drawing)));
}
