/** A request's source: its cache keys at once, and its decoder only when something has to be decoded. */
import { createHash } from 'node:crypto';
import { type Document, type FileBytes, isFlow, type SourcePage } from '../documents/document.ts';
import { openDocument, withImage } from '../documents/open.ts';
import { isImage } from '../documents/parts.ts';
import { type Box, wholeOf } from '../page/box.ts';
import type { Pixels } from '../page/pixels.ts';
import { VERSION } from '../protocol/install.ts';
import type { AnalysisRequest } from '../protocol/request.ts';
import type { Source } from './context.ts';
import { areaToRead } from './page-plan.ts';

/** A region of a PDF is someone's closer look. */
const REGION_ZOOM = 1.5;
const PIECE_BYTES = 64 * 1024;

function digest(description: unknown[], bytes?: FileBytes): string {
  const hash = createHash('sha256').update(JSON.stringify(description));
  for (let at = 0; bytes && at < bytes.length; at += PIECE_BYTES) hash.update(bytes.subarray(at, at + PIECE_BYTES));
  return hash.digest('hex');
}

function pictureOf(page: SourcePage, region?: Box): Promise<Pixels> {
  const box = region ? areaToRead(page, region) : wholeOf(page);
  return page.render({ box, zoom: page.zoomFor(box, region ? REGION_ZOOM : 1) });
}

export class OpenSource {
  readonly #fingerprint: string;
  readonly #source: Source;
  readonly #request: AnalysisRequest;
  readonly #reader: string[];
  #document?: Promise<Document>;

  constructor(source: Source, request: AnalysisRequest, weights: string) {
    this.#fingerprint = digest([request.region], source.bytes);
    this.#source = source;
    this.#request = request;
    this.#reader = [VERSION, weights];
  }

  get region(): Box | undefined {
    return this.#request.region;
  }

  get marks(): AnalysisRequest['marks'] {
    return this.#request.marks;
  }

  /** For the reading of one page by its number, or of a whole request by its range of pages. */
  keyOf(part: 'page' | 'drawings' | 'reading', which?: number | string): string {
    return digest([part, which, this.#fingerprint, this.#request.forceOcr, this.#reader]);
  }

  keyOfPixels({ data, width, height, channels }: Pixels): string {
    return digest(['pixels', width, height, channels, this.#reader], data);
  }

  get password(): string | undefined {
    return this.#source.password;
  }

  document(): Promise<Document> {
    this.#document ??= openDocument(this.#source.bytes, this.#source.password);
    return this.#document;
  }

  async pictures(pageNumber: number): Promise<Pixels[]> {
    const document = await this.document();
    if (!isFlow(document)) {
      return [await document.withPage(pageNumber, (page) => pictureOf(page, this.#request.region))];
    }
    const pictures: Pixels[] = [];
    for (const image of document.pages[pageNumber - 1].filter(isImage)) {
      // The reading has already named any image that cannot be decoded.
      const picture = await withImage(image, pictureOf).catch(() => undefined);
      if (picture) pictures.push(picture);
    }
    return pictures;
  }

  async close(): Promise<void> {
    await this.#document?.then(
      (document) => document.close(),
      () => undefined,
    );
  }
}
