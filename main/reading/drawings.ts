/** Looks at the pixels of a PDF page that was read from its text layer, for its charts, codes, panels and colours. */
import { isFlow, type Layer, type SourcePage } from '../documents/document.ts';
import { type Box, holdsCentreOf, padded, union } from '../page/box.ts';
import { type Element, isWritten } from '../page/elements.ts';
import { holds } from '../page/nesting.ts';
import { elementsOfKind, flatten, moved } from '../page/tree.ts';
import type { ReadPage } from '../protocol/page-result.ts';
import type { ReadingContext } from './context.ts';
import type { OpenSource } from './open-source.ts';
import { framesOf } from './page-parts.ts';
import { areaToRead, layerWithin } from './page-plan.ts';
import { withOcr } from './warm-ocr.ts';

/** In pixels, about 15 mm: a logo or a row of bullets is smaller one way or the other. */
const SMALLEST_DRAWING = 120;
/** Of more shapes than this, the first tell enough. */
const MOST_SHAPES = 200;
const TABLE_MARGIN = 24;

/** Whether a page shows more than text, rules and the shading behind them. It costs far less than drawing the page. */
export function hasDrawing({ shapes, visible }: Layer, elements: Element[]): boolean {
  if (shapes.length === 0) return false;
  const tables = elementsOfKind(elements, 'table').map(({ box }) => padded(box, TABLE_MARGIN));
  const drawn = shapes
    .slice(0, MOST_SHAPES)
    .filter(
      ({ box, plain }) =>
        !plain || !(tables.some((table) => holds(table, box)) || visible.some((span) => holdsCentreOf(box, span.box))),
    );
  const bounds = drawn.length > 0 ? drawn.map(({ box }) => box).reduce(union) : { width: 0, height: 0 };
  return Math.min(bounds.width, bounds.height) >= SMALLEST_DRAWING;
}

/** What was read or found, out of its panels. The design is measured anew on the whole page. */
export function withoutDesign(elements: Element[]): Element[] {
  return flatten(elements)
    .filter((element) => element.kind !== 'panel' && (element.kind !== 'picture' || element.decoded || element.seal))
    .map((element) => ({ ...element, children: undefined }));
}

async function examine(read: ReadPage, page: SourcePage, area: Box, context: ReadingContext): Promise<ReadPage> {
  const { weights, pause } = context;
  const crop = { box: area, zoom: page.zoomFor(area, 1) };
  const { toCrop, toPage } = framesOf(crop);
  const pixels = await page.render(crop);
  const elements = moved(withoutDesign(read.elements), toCrop, crop.zoom);
  const layer = read.drawn && page.layer?.();
  if (layer) {
    const level = layerWithin(layer, area).visible.filter(({ turns, slanted }) => turns === 0 && !slanted);
    const spans = moved(level, toCrop, crop.zoom);
    // The page's pictures have been through the finders already.
    const known = elements.filter((element) => !isWritten(element));
    const found = await withOcr(weights, (ocr) => ocr.find(pixels, spans, pause));
    elements.push(
      ...found.filter(({ kind, box }) => !known.some((one) => one.kind === kind && holdsCentreOf(one.box, box))),
    );
  }
  const { measureDesign } = await import('../perception/design/design.ts');
  return { ...read, ...moved(await measureDesign({ pixels, pause }, elements), toPage, 1 / crop.zoom) };
}

/** In a turn of its own, and only once. */
export async function withPixelsSeen(read: ReadPage, source: OpenSource, context: ReadingContext): Promise<ReadPage> {
  const key = source.keyOf('drawings', read.number);
  const known = await context.cache.get<ReadPage>(key);
  if (known) return known;
  const seen = await context.turn(`drawings of page ${read.number}`, async () => {
    const document = await source.document();
    if (isFlow(document)) return read;
    return document.withPage(read.number, (page) => examine(read, page, areaToRead(page, source.region), context));
  });
  await context.cache.set(key, seen);
  return seen;
}
