/** The built-in engine: reads each page from its text layer, by OCR, or both. */
import type { Layer, LayerSpan, SourcePage } from '../documents/document.ts';
import { INVISIBLE_TEXT } from '../documents/invisible-text.ts';
import { type Box, padded } from '../page/box.ts';
import { type Content, isWritten } from '../page/elements.ts';
import { linesOf, plainTextOf } from '../page/tree.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import type { PageMethod } from '../protocol/page-result.ts';
import { hasDrawing, withoutDesign } from './drawings.ts';
import { confirmed, contradicts, hasUnmapped, hidesText, isUnmapped, oddSamples } from './layer-checks.ts';
import { characterCountOf, layOutLayer, withPictures } from './layer-layout.ts';
import { hasNotice, type Recognise, recogniseCrop } from './page-parts.ts';
import { areaToRead, isFilledBy, isScan, layerWithin, zoomToRead } from './page-plan.ts';
import * as notice from './page-notices.ts';

export interface PageContent extends Content {
  method: PageMethod;
  drawn?: true;
}

interface ReadOptions {
  region?: Box;
  forceOcr: boolean;
}

/** A page, or the region of it that was asked for. */
interface Subject {
  page: SourcePage;
  area: Box;
  layer: Layer;
}

/** With more garbled spans than this, reading the whole page is quicker than reading each. */
const MOST_SPANS_REREAD = 6;
const SPAN_MARGIN = 4;

const fromOcr = (content: Content): PageContent => ({
  ...content,
  method: hasNotice(content, 'blank') ? 'blank' : 'ocr',
});

function fromLayer(spans: LayerSpan[], { page, layer }: Subject): PageContent {
  if (spans.length === 0) return { elements: [], notices: [notice.BLANK], method: 'blank' };
  const content = layOutLayer(spans, page, [...layer.rules, ...layer.edges]);
  return {
    ...content,
    notices: spans.some(({ text }) => hasUnmapped(text)) ? [notice.UNMAPPED_CHARACTERS] : [],
    method: 'text-layer',
  };
}

function readWhole({ page, area, layer }: Subject, recognise: Recognise): Promise<Content> {
  return recogniseCrop(page, { box: area, zoom: zoomToRead(layer, area) }, recognise);
}

function readSpan({ page }: Subject, { box }: LayerSpan, recognise: Recognise): Promise<Content> {
  return recogniseCrop(page, { box: padded(box, SPAN_MARGIN), zoom: 1 }, recognise);
}

/** The pixels are always read. Text stored with them is used only where it adds to that reading. */
async function readScan(subject: Subject, recognise: Recognise): Promise<PageContent> {
  const { page, area, layer } = subject;
  const ours = await readWhole(subject, recognise);
  const stored = isFilledBy(layer.pictures, area) ? [...layer.visible, ...layer.hidden] : [];
  if (stored.length === 0 || stored.some(isUnmapped)) return fromOcr(ours);
  const earlier = layOutLayer(stored, page);
  const elements = confirmed(earlier, ours);
  const found = withoutDesign(ours.elements).filter((element) => !isWritten(element));
  if (elements) return { elements: [...elements, ...found], notices: [], method: 'text-layer' };
  if (!hasNotice(ours, 'foreign_script') || !/[^\0-\u024f\p{P}\p{S}]{3}/u.test(plainTextOf(earlier)))
    return fromOcr(ours);
  return { ...earlier, notices: layer.hidden.length > 0 ? [notice.EARLIER_OCR] : ours.notices, method: 'text-layer' };
}

/** Sound text as it is stored, and by OCR the pictures and the few spans that are garbled. */
async function readMixed(subject: Subject, garbled: LayerSpan[], recognise: Recognise): Promise<PageContent> {
  const { page, area, layer } = subject;
  const parts: Content[] = [];
  for (const picture of layer.pictures)
    parts.push(await recogniseCrop(page, { ...picture, withoutText: true }, recognise));
  const wordless = parts.some((part) => hasNotice(part, 'no_text'));
  const replaced: LayerSpan[] = [];
  for (const span of garbled) {
    const part = await readSpan(subject, span, recognise);
    if (linesOf(part).length > 0) replaced.push(span);
    parts.push(part);
  }
  const stored = fromLayer(
    layer.visible.filter((span) => !replaced.includes(span)),
    subject,
  );
  if (wordless) stored.notices.push(notice.WORDLESS_PICTURE);
  if (replaced.length > 0) stored.notices.push(notice.GARBLED_LAYER);
  const found = parts.filter((part) => linesOf(part).length > 0);
  if (found.length === 0) return stored;
  const isOnlyStamped =
    isScan(layer, area) && characterCountOf(found.flatMap(linesOf)) > characterCountOf(linesOf(stored));
  return { ...withPictures(stored, found), method: isOnlyStamped ? 'ocr' : 'text-layer+ocr' };
}

function withWarnings(content: PageContent, subject: Subject): PageContent {
  const damage = subject.page.damage?.();
  // A picture that cannot be decoded is drawn as nothing, which must not pass for an empty page.
  if (damage && linesOf(content).length === 0) {
    throw new SightbridgeError('damaged_page', `The page is damaged (${damage}).`, notice.PARTLY_DAMAGED.fix);
  }
  const notices = [...content.notices];
  if (damage) notices.push(notice.PARTLY_DAMAGED);
  if (hidesText(subject.layer, content)) notices.push(INVISIBLE_TEXT);
  if (subject.layer.cropped.length > 0) notices.push(notice.CROPPED_TEXT);
  const isDrawn =
    content.method !== 'ocr' && subject.layer.visible.length > 0 && hasDrawing(subject.layer, content.elements);
  return { ...content, notices, ...(isDrawn && { drawn: true }) };
}

/** Reads the pages of one document. */
export class PageReader {
  readonly #options: ReadOptions;
  /** For each font whose text looked odd, whether OCR found it garbled. One look serves the whole document. */
  readonly #garbledFonts = new Map<string, boolean>();

  constructor(options: ReadOptions) {
    this.#options = options;
  }

  /** Undefined where the page needs OCR. */
  readQuickly(page: SourcePage): PageContent | undefined {
    const subject = this.#options.forceOcr ? undefined : this.#subjectOf(page);
    if (!subject) return undefined;
    const { layer, area } = subject;
    if (layer.pictures.length > 0 || isScan(layer, area)) return undefined;
    if (this.#garbled(layer).length > 0 || this.#unjudged(layer).length > 0) return undefined;
    return withWarnings(fromLayer(layer.visible, subject), subject);
  }

  async read(page: SourcePage, recognise: Recognise): Promise<PageContent> {
    const subject = this.#subjectOf(page);
    if (subject) return withWarnings(await this.#readPdfPage(subject, recognise), subject);
    return fromOcr(await recogniseCrop(page, { box: areaToRead(page, this.#options.region), zoom: 1 }, recognise));
  }

  async #readPdfPage(subject: Subject, recognise: Recognise): Promise<PageContent> {
    const { layer, area } = subject;
    if (this.#options.forceOcr) return fromOcr(await readWhole(subject, recognise));
    // A few words on a page-sized picture may be a slide's whole text, so they are kept as stored.
    if (isScan(layer, area) && (layer.visible.length === 0 || layer.hidden.length > 0))
      return readScan(subject, recognise);
    for (const sample of this.#unjudged(layer)) {
      this.#garbledFonts.set(sample.font, contradicts(await readSpan(subject, sample, recognise), sample));
    }
    const garbled = this.#garbled(layer);
    if (garbled.length <= MOST_SPANS_REREAD && characterCountOf(garbled) <= characterCountOf(layer.visible) / 2) {
      return readMixed(subject, garbled, recognise);
    }
    const content = await readWhole(subject, recognise);
    return fromOcr({ ...content, notices: [...content.notices, notice.GARBLED_LAYER] });
  }

  #subjectOf(page: SourcePage): Subject | undefined {
    const { region } = this.#options;
    const [area, layer] = [areaToRead(page, region), page.layer?.()];
    return layer && { page, area, layer: region ? layerWithin(layer, area) : layer };
  }

  #garbled({ visible }: Layer): LayerSpan[] {
    return visible.filter((span) => this.#garbledFonts.get(span.font) || isUnmapped(span));
  }

  #unjudged({ visible }: Layer): LayerSpan[] {
    return oddSamples(visible.filter((span) => !this.#garbledFonts.has(span.font)));
  }
}
