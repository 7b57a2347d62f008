import type { PDFDocument, PDFPage } from 'mupdf';
import { areaOf, type Box, scaled, wholeOf } from '../../page/box.ts';
import type { Pixels } from '../../page/pixels.ts';
import { messageOf, SightbridgeError } from '../../protocol/errors.ts';
import type { Layer, PageCrop, SourcePage } from '../document.ts';
import { WORKING_PIXELS } from '../limits.ts';
import { readLayer } from './layer.ts';
import { boxOfPdfRect, mupdf, PIXELS_PER_POINT, reportingLosses } from './library.ts';
import { renderCrop } from './render.ts';

export class PdfPage implements SourcePage {
  readonly width: number;
  readonly height: number;
  readonly #page: PDFPage;
  #layer?: Layer;
  #damage?: string;
  #holdsImages = false;

  constructor(pdf: PDFDocument, number: number, layer?: Layer) {
    this.#layer = layer;
    this.#page = this.#attempt(() => pdf.loadPage(number - 1));
    ({ width: this.width, height: this.height } = scaled(boxOfPdfRect(this.#page.getBounds()), PIXELS_PER_POINT));
  }

  layer(): Layer {
    this.#layer ??= this.#attempt(() => readLayer(this.#page, wholeOf(this)));
    this.#holdsImages ||= this.#layer.pictures.length > 0;
    return this.#layer;
  }

  zoomFor(box: Box, wanted: number): number {
    return Math.min(wanted, Math.sqrt(WORKING_PIXELS / areaOf(box)));
  }

  async render(crop: PageCrop): Promise<Pixels> {
    this.#holdsImages = true;
    return this.#attempt(() => renderCrop(this.#page, crop));
  }

  damage(): string | undefined {
    return this.#damage;
  }

  close(): void {
    this.#page.destroy();
    // MuPDF would keep the images of hundreds of pages, which are never drawn again.
    if (this.#holdsImages) mupdf.emptyStore();
  }

  #attempt<Value>(work: () => Value): Value {
    try {
      return reportingLosses((message) => {
        this.#damage ??= message;
      }, work);
    } catch (error) {
      throw new SightbridgeError(
        'damaged_page',
        `The page is damaged (${messageOf(error)}).`,
        'Get a fresh copy of the file.',
      );
    }
  }
}
