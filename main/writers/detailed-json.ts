/** Depth `detailed` for programs: a flat list of regions. */
import { type Box, scaled } from '../page/box.ts';
import { type Element, type ElementKind, isWritten, type Page } from '../page/elements.ts';
import { flatten, ownLines } from '../page/tree.ts';
import { accentsOf } from './accents.ts';
import { type Flaw, flawsOf } from './design-flaws.ts';
import { writeBackground } from './detailed-text.ts';
import { describe } from './detailed.ts';
import { colourName, lookOf } from './looks.ts';

const SPANS_THE_PAGE = 0.7;

interface Region {
  kind: Exclude<ElementKind, 'heading' | 'picture'> | 'graphic' | 'qr-code';
  position: string;
  box: Box;
  colours: string;
  text: string;
  /** Text in a colour of its own, such as an error in red. */
  highlights?: { colour: string; text: string }[];
}

const inWords = (hex: string): string => `${colourName(hex)} (${hex})`;

function positionOf(box: Box, area: Box): string {
  const place = (start: number, length: number, total: number, names: string[]): string | undefined =>
    length >= total * SPANS_THE_PAGE
      ? undefined
      : names[Math.min(2, Math.max(0, Math.floor(((start + length / 2) / total) * 3)))];
  const down = place(box.y - area.y, box.height, area.height, ['top', 'middle', 'bottom']);
  const across = place(box.x - area.x, box.width, area.width, ['left', 'centre', 'right']);
  return [down, across].filter(Boolean).join(' ').replace('middle centre', 'centre') || 'whole area';
}

function contentOf(element: Element): Omit<Region, 'position' | 'box'> & Record<string, unknown> {
  if (element.kind === 'picture') {
    const { colours, decoded } = element;
    return { kind: decoded ? 'qr-code' : 'graphic', colours: colours.map(inWords).join(', '), text: decoded ?? '' };
  }
  if (element.kind === 'panel') {
    const { fill, border, radius, shadow, over } = element;
    return { kind: 'panel', colours: inWords(fill), text: '', border, radius, shadow, over };
  }
  const { name, about, body = '' } = describe(element);
  const { kind } = element;
  if (!isWritten(element))
    return { kind: kind as Region['kind'], colours: '', text: [name, about, body].filter(Boolean).join('\n') };
  const { ink, background, size, bold } = lookOf(ownLines(element));
  const highlights = accentsOf(element).map(({ colour, text }) => ({ colour, text }));
  return {
    kind: element.kind === 'heading' ? 'text' : element.kind,
    colours: ink && background ? `${inWords(ink)} on ${inWords(background)}` : '',
    text: body,
    highlights: highlights.length > 0 ? highlights : undefined,
    size,
    bold,
  };
}

/** `area` is the part of the page that was read. */
export function toDetailedJson(page: Page, area: Box): { background: string; regions: Region[]; flaws: Flaw[] } {
  const regions = flatten(page.elements).map((element) => {
    const { kind, ...content } = contentOf(element);
    return { kind, position: positionOf(element.box, area), box: scaled(element.box, 1), ...content };
  });
  return { background: writeBackground(page.background, inWords), regions, flaws: flawsOf(page) };
}
