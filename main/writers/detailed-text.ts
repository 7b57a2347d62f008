/** Depth `detailed` as an outline: a line for each element, indented under its panel. */
import type { Box } from '../page/box.ts';
import { apart, fromHex } from '../page/colour.ts';
import type { Background, Panel } from '../page/design.ts';
import { type Element, isWritten, type Page } from '../page/elements.ts';
import { labelsOf } from '../page/labels.ts';
import { holds, nest } from '../page/nesting.ts';
import { median } from '../page/statistics.ts';
import type { Line } from '../page/text.ts';
import { elementsOfKind, flatten, linesOf, ownLines } from '../page/tree.ts';
import { accentsOf, writeAccents } from './accents.ts';
import { blocksWithin, gapAcross } from './blocks.ts';
import { flawsOf } from './design-flaws.ts';
import { describe } from './detailed.ts';
import { writeLine } from './lines.ts';
import { colourName, type Look, lookOf, writeBox, writeColour, writeLook } from './looks.ts';

const INDENT = '  ';
/** In pixels: edges that differ by less are in line, and gaps that do are even. */
const SLACK = 2;
const SAME_BACKGROUND = 6;

interface Setting {
  /** What need not be said of a text here. */
  usual: Look;
  /** The panels that are the face of a control. */
  faces: Map<Box, Element>;
}

export function writeBackground(background: Background | undefined, write: (hex: string) => string): string {
  if (!background || background.mixed) return 'of many colours';
  return background.transparent ? `transparent (taken as ${colourName(background.colour)})` : write(background.colour);
}

function spacingOf(lines: Line[]): string | undefined {
  if (lines.length > 1) {
    const steps = lines.slice(1).map(({ box }, index) => box.y - lines[index].box.y);
    return `a line every ${Math.round(median(steps))}`;
  }
  const labels = lines.flatMap(labelsOf);
  const gaps = labels.slice(1).map((label, index) => gapAcross(labels[index], label));
  const isEven = gaps.length > 0 && Math.max(...gaps) - Math.min(...gaps) <= 2 * SLACK;
  return isEven ? `gaps of ${Math.round(median(gaps))}` : undefined;
}

function lookIn(element: Element, { usual }: Setting): string {
  const look = lookOf(ownLines(element));
  const isOnUsual =
    look.background &&
    usual.background &&
    apart(fromHex(look.background), fromHex(usual.background)) <= SAME_BACKGROUND;
  const spacing = element.kind === 'text' || element.kind === 'heading' ? spacingOf(element.lines) : undefined;
  return [writeLook(isOnUsual ? { ...look, background: undefined } : look, usual), spacing].filter(Boolean).join(', ');
}

/** Labels that stand apart get two spaces between them. */
const writeRow = (line: Line): string =>
  labelsOf(line)
    .map((label) => writeLine(label).text)
    .join('  ');

function gapBefore({ box }: Element, siblings: Element[]): string | undefined {
  const last = siblings.findLast(({ kind }) => kind === 'panel')?.box;
  if (!last) return undefined;
  const [across, down] = [box.x - last.x - last.width, box.y - last.y - last.height];
  if (Math.abs(box.y - last.y) <= SLACK && across > 0) return `gap ${across} to the left`;
  return Math.abs(box.x - last.x) <= SLACK && down > 0 && siblings.at(-1)?.box === last
    ? `gap ${down} above`
    : undefined;
}

const headOf = (name: string, box: Box, ...about: (string | undefined)[]): string =>
  `${name} ${writeBox(box)} ${about.filter(Boolean).join(', ')}`.trim();

function writePanel(panel: Element & Panel, before: Element[], setting: Setting): string[] {
  const control = setting.faces.get(panel.box);
  const { name, about } = describe(control ?? panel);
  const head = headOf(name, panel.box, about, control && describe(panel).about, gapBefore(panel, before));
  const inside = writeAll(panel.children ?? [], { ...setting, usual: { ...setting.usual, background: panel.fill } });
  if (inside.length === 1 && panel.children?.[0].kind === 'text') return [`${head}; ${inside[0].replace(/^T/, 't')}`];
  return [head, ...inside.map((line) => INDENT + line)];
}

function writeOne(element: Element, before: Element[], setting: Setting): string[] {
  if (element.kind === 'panel') return writePanel(element, before, setting);
  const { name, about, body } = describe(element);
  const isPlain = element.kind === 'text' || element.kind === 'heading';
  const head = headOf(name, element.box, about, isWritten(element) ? lookIn(element, setting) : undefined);
  const lines = isPlain ? element.lines.map(writeRow) : (body?.split('\n') ?? []);
  const accents = isWritten(element) ? writeAccents(accentsOf(element)) : [];
  const [first, ...rest] = isPlain && lines.length === 1 ? [`${head}: ${lines[0]}`] : [head, ...lines];
  return [first, ...[...rest, ...accents].map((line) => INDENT + line)];
}

function writeAll(elements: Element[], setting: Setting): string[] {
  const before: Element[] = [];
  return elements.flatMap((element) => {
    const lines = writeOne(element, element.kind === 'panel' ? before : [], setting);
    before.push(element);
    return lines;
  });
}

/** These come first, since a long answer is handed over as its beginning. */
const isEmphasis = ({ kind }: Element): boolean => kind === 'mark' || kind === 'style';

/** The model keeps the order of reading, and so leaves a row of buttons outside their panels. Here place decides. */
function outlineOf(page: Page): { outline: Element[]; faces: Setting['faces'] } {
  const all = flatten(page.elements).map((element): Element => ({ ...element, children: undefined }));
  const panels = elementsOfKind(all, 'panel');
  const items = all
    .filter((one) => one.kind !== 'panel' && !isEmphasis(one))
    .flatMap((element) => blocksWithin(element, panels));
  const faces = new Map<Box, Element>();
  for (const item of elementsOfKind(items, 'control')) {
    const face = panels.find(({ box }) => holds(box, item.box) && holds(item.box, box) && !faces.has(box));
    if (face) faces.set(face.box, item);
  }
  const grids = items.filter(({ kind }) => kind === 'table' || kind === 'code');
  // The badges in a table are told as the backgrounds of its text.
  const isInGrid = (panel: Panel): boolean =>
    !faces.has(panel.box) && !panel.over && grids.some(({ box }) => holds(box, panel.box) && !holds(panel.box, box));
  const merged = new Set(faces.values());
  const outline = nest<Element>(
    items.filter((item) => !merged.has(item)),
    panels.filter((panel) => !isInGrid(panel)),
    false,
  );
  return { outline, faces };
}

export function writeDetailedPage(page: Page): string {
  const { width, height, background } = page;
  const { size, ink } = lookOf(linesOf(page));
  const { outline, faces } = outlineOf(page);
  const opening = [
    `Layout: ${width} × ${height} pixels, mostly ${writeBackground(background, writeColour)}. Boxes are [x,y,width,height].`,
    ink && `Text is ${writeLook({ size, ink })} unless stated; its boxes fit its ink, and its sizes are estimates.`,
    background?.grainy && 'The picture is compressed, so colours are approximate.',
  ];
  const flaws = flawsOf(page).map(({ description }) => `- ${description}`);
  const setting = { faces, usual: { size, ink, background: background?.colour } };
  return [
    opening.filter(Boolean).join(' '),
    writeAll(flatten(page.elements).filter(isEmphasis), setting).join('\n'),
    flaws.length > 0 && ['Worth a look:', ...flaws].join('\n'),
    writeAll(outline, setting).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
