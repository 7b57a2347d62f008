import type { Matrix, PDFDocument, PDFPage } from 'mupdf';
import { messageOf, SightbridgeError } from '../../protocol/errors.ts';
import type { Box, Pixels } from '../../protocol/reading.ts';
import { areaOf, wholeOf } from '../boxes.ts';
import type { Layer, Page, View } from '../document.ts';
import { WORKING_PIXELS } from '../limits.ts';
import { readLayer } from './layer.ts';
import { mupdf, reportingLosses } from './library.ts';
import { renderView, type Sheet } from './render.ts';

/** A page's pixels are those of a print at 200 dpi, whatever it is read at. */
const PIXELS_PER_POINT = 200 / 72;

export class PdfPage implements Page {
  readonly width: number;
  readonly height: number;
  readonly #sheet: Sheet;
  #layer?: Layer;
  #damage?: string;
  #holdsImages = false;

  constructor(pdf: PDFDocument, number: number) {
    const page: PDFPage = this.#attempt(() => pdf.loadPage(number - 1));
    const [left, top, right, bottom] = page.getBounds();
    const scale = PIXELS_PER_POINT;
    const toPixels: Matrix = [scale, 0, 0, scale, -left * scale, -top * scale];
    this.width = Math.max(1, Math.round((right - left) * scale));
    this.height = Math.max(1, Math.round((bottom - top) * scale));
    this.#sheet = { page, toPixels, bounds: wholeOf(this) };
  }

  layer(): Layer {
    this.#layer ??= this.#attempt(() => readLayer(this.#sheet));
    this.#holdsImages ||= this.#layer.pictures.length > 0;
    return this.#layer;
  }

  zoomFor(box: Box, wanted: number): number {
    return Math.min(wanted, Math.sqrt(WORKING_PIXELS / areaOf(box)));
  }

  async render(view: View): Promise<Pixels> {
    this.#holdsImages = true;
    return this.#attempt(() => renderView(this.#sheet, view));
  }

  damage(): string | undefined {
    return this.#damage;
  }

  close(): void {
    this.#sheet.page.destroy();
    // MuPDF would keep the images of hundreds of pages, which are never drawn again.
    if (this.#holdsImages) mupdf.emptyStore();
  }

  #attempt<Value>(work: () => Value): Value {
    try {
      return reportingLosses((message) => {
        this.#damage ??= message;
      }, work);
    } catch (error) {
      if (error instanceof SightbridgeError) throw error;
      throw new SightbridgeError('damaged_page', `The page is damaged (${messageOf(error)}).`, 'Get a fresh copy of the file.');
    }
  }
}
