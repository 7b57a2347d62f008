/** Measures how a page looks, once its text is laid out: background, panels, type and pictures. */
import { areaOf, type Box, holdsCentreOf, overlaps, padded, wholeOf } from '../../page/box.ts';
import { toHex } from '../../page/colour.ts';
import type { Background, Panel } from '../../page/design.ts';
import { type Element, type ElementKind, isReadFigure, isWritten } from '../../page/elements.ts';
import { labelsOf } from '../../page/labels.ts';
import { holds, nest } from '../../page/nesting.ts';
import type { Pixels } from '../../page/pixels.ts';
import { linesOf, ownLines } from '../../page/tree.ts';
import type { Pause } from '../contract.ts';
import type { Trace } from '../trace.ts';
import { isGrainy } from './grain.ts';
import { paletteOf, samplesOf } from './palette.ts';
import { findPanels } from './panels.ts';
import { measurePhrases } from './phrases.ts';
import { findPictures } from './pictures.ts';

const BACKGROUND = { samples: 20_000, leastShare: 0.25 };
/** In pixels: a box that a person drew round something is outlined like a panel. */
const DRAWN_OUTLINE = 8;

export interface DesignScene {
  /** Opaque and upright. */
  pixels: Pixels;
  pause: Pause;
  trace?: Trace;
}

export function isMostlyClear({ data, width, height, channels }: Pixels): boolean {
  let clear = 0;
  for (let at = 3; channels === 4 && at < data.length; at += 4) if (data[at] === 0) clear++;
  return clear > (width * height) / 2;
}

function backgroundOf(pixels: Pixels): Background {
  const [{ colour, share }] = paletteOf(samplesOf(pixels, wholeOf(pixels), BACKGROUND.samples));
  return {
    colour: toHex(colour),
    ...(share < BACKGROUND.leastShare && { mixed: true }),
    ...(isGrainy(pixels) && { grainy: true }),
  };
}

const isOfKind = (element: Element, ...kinds: ElementKind[]): boolean => kinds.includes(element.kind);

/** A chart whose values could not be read explains nothing, and nor does a mark round a picture. */
const explainsItsBox = (element: Element): boolean =>
  isReadFigure(element) || isOfKind(element, 'table', 'control', 'icon', 'picture');

/** A cell of a table, a highlighted line of code or a chip in a sentence only gives that text its background. */
function isPartOfText({ box, radius }: Panel, units: { box: Box; isGrid: boolean }[]): boolean {
  const met = units.filter((unit) => overlaps(unit.box, box));
  if (met.some((unit) => holds(box, unit.box))) return false;
  return met.some((unit) =>
    unit.isGrid
      ? !radius && holdsCentreOf(padded(unit.box, box.height / 2), box)
      : holdsCentreOf(unit.box, box) && unit.box.width > box.width,
  );
}

function withoutTextParts(panels: Panel[], written: Element[]): Panel[] {
  const units = written.flatMap((element) =>
    isOfKind(element, 'table', 'code')
      ? [{ box: element.box, isGrid: true }]
      : ownLines(element)
          .flatMap(labelsOf)
          .map(({ box }) => ({ box, isGrid: false })),
  );
  return panels.filter((panel) => !isPartOfText(panel, units));
}

/** Gives the elements in the same order, nested in their panels. Their lines get `phrases`. */
export async function measureDesign(
  scene: DesignScene,
  elements: Element[],
): Promise<{ elements: Element[]; background: Background }> {
  const { pixels, trace } = scene;
  const background = backgroundOf(pixels);
  const lines = linesOf({ elements }).filter(({ box }) => areaOf(box) > 0);
  const boxesOf = (...kinds: ElementKind[]): Box[] =>
    elements.filter((one) => isOfKind(one, ...kinds)).map(({ box }) => box);
  const isDrawn = ({ box }: Panel): boolean =>
    boxesOf('mark').some((mark) => holds(padded(mark, DRAWN_OUTLINE), box) && holds(padded(box, DRAWN_OUTLINE), mark));
  const claimed = boxesOf('chart', 'diagram', 'icon', 'picture');
  const all = (await findPanels(scene, background, lines, claimed)).filter((panel) => !isDrawn(panel));
  await measurePhrases(scene, lines, all, Boolean(background.grainy));

  const written = lines.flatMap(labelsOf).map(({ box }) => box);
  const withText = all.filter((panel) => written.some((box) => holds(panel.box, box)));
  const explained = elements.filter(explainsItsBox);
  const pictures = await findPictures(scene, {
    background,
    lines,
    panels: withText,
    explained: explained.map(({ box }) => box),
  });
  const isInPicture = (panel: Panel): boolean =>
    !withText.includes(panel) &&
    pictures.some(({ box }) => holds(box, panel.box) && areaOf(box) > 2 * areaOf(panel.box));
  const panels = withoutTextParts(all, elements.filter(isWritten)).filter((panel) => !isInPicture(panel));
  await trace?.('design', pixels, [
    ...panels.map(({ box, fill, radius = 0 }) => ({ box, colour: 'blue', label: `${fill} r${radius}` })),
    ...pictures.map(({ box }) => ({ box, colour: 'purple', label: 'picture' })),
    ...written.map((box) => ({ box, colour: 'green' })),
  ]);
  return { background, elements: nest<Element>([...elements, ...pictures], panels, true) };
}
