/** The source's own pages, with the words that OCR found as invisible text in their places. */
import { promisify } from 'node:util';
import { deflate } from 'node:zlib';
import type { PDFDocument, PDFObject } from 'mupdf';
import sharp from 'sharp';
import type { PagedDocument, SourcePage } from '../documents/document.ts';
import { allOf, detectFormat } from '../documents/format.ts';
import { fromPixels } from '../documents/images/pixels.ts';
import { mupdf, PIXELS_PER_POINT, TO_PIXELS, withObjects } from '../documents/pdf/library.ts';
import { operands, TextFont } from '../documents/pdf/text-font.ts';
import { wholeOf } from '../page/box.ts';
import { byLeft, RowIndex, toRect } from '../page/rect.ts';
import type { Word } from '../page/text.ts';
import { linesOf } from '../page/tree.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import type { ReadPage } from '../protocol/page-result.ts';
import { invisibleText } from './invisible-text.ts';

export interface PdfSource {
  document: PagedDocument;
  password?: string;
  /** Awaited between pages. */
  pause(): Promise<void>;
}

/** MuPDF holds the file and its copy in a memory of 2 GB. */
const MOST_MEGABYTES = 500;
/** In points: PDF's own limit. */
const LONGEST_SIDE = 14_400;

/** A word that the page's layer has already must not be found twice. */
function isMissingFrom(page: SourcePage): (word: Word) => boolean {
  const layer = page.layer?.();
  const spans = new RowIndex(
    [...(layer?.visible ?? []), ...(layer?.hidden ?? [])].map((span) => ({ ...toRect(span.box), span })),
  );
  return ({ text, box }) => {
    const middle = toRect({ ...box, y: box.y + box.height / 2, height: 0 });
    const stored = spans.near(middle, 0, 0).sort(byLeft);
    return !stored
      .map(({ span }) => span.text)
      .join('')
      .includes(text);
  };
}

/** Ours goes first, where nothing that the page leaves set can move it. */
function addText(
  pdf: PDFDocument,
  index: number,
  font: TextFont,
  textFor: (fontName: string) => string,
  scale: number,
): void {
  withObjects((own) => {
    const page = own(pdf.loadPage(index));
    const object = page.getObject();
    const name = `Sightbridge${font.reference.asIndirect()}`;
    const text = textFor(name);
    if (!text) return;
    const toPixels = mupdf.Matrix.concat(
      mupdf.Matrix.concat(page.getTransform(), TO_PIXELS),
      mupdf.Matrix.scale(scale, scale),
    );
    const fromPixelsToPage = mupdf.Matrix.invert(toPixels).map((value) => value.toFixed(8));
    const contents = object.get('Contents');
    const streams: PDFObject[] = [pdf.addStream(`q ${fromPixelsToPage.join(' ')} cm\n${text}\nQ\n`, {})];
    if (contents.isArray()) contents.forEach((stream) => streams.push(stream));
    else if (contents.isStream()) streams.push(contents);
    object.put('Contents', streams);
    if (!object.getInheritable('Resources').isDictionary()) object.put('Resources', {});
    const resources = object.getInheritable('Resources');
    if (!resources.get('Font').isDictionary()) resources.put('Font', {});
    resources.get('Font').put(name, font.reference);
  });
}

/** A JPEG that is stored upright goes in as it is. Any other picture goes in without loss. */
async function addPicture(pdf: PDFDocument, page: SourcePage, { bytes }: PagedDocument): Promise<PDFObject> {
  if (detectFormat(bytes) === 'JPEG') {
    const { orientation = 1, space } = await sharp(allOf(bytes), { limitInputPixels: false }).metadata();
    if (orientation === 1 && space !== 'cmyk')
      return withObjects((own) => pdf.addImage(own(new mupdf.Image(allOf(bytes)))));
  }
  const box = wholeOf(page);
  const pixels = await page.render({ box, zoom: page.zoomFor(box, 1) });
  const add = async (data: Uint8Array, entries: object): Promise<PDFObject> => {
    const picture = { Subtype: 'Image', Width: pixels.width, Height: pixels.height, BitsPerComponent: 8 };
    return pdf.addRawStream(await promisify(deflate)(data), { ...picture, Filter: 'FlateDecode', ...entries });
  };
  if (pixels.channels !== 4) return add(pixels.data, { ColorSpace: 'DeviceRGB' });
  const SMask = await add(await fromPixels(pixels).extractChannel('alpha').raw().toBuffer(), {
    ColorSpace: 'DeviceGray',
  });
  return add(await fromPixels(pixels).removeAlpha().raw().toBuffer(), { ColorSpace: 'DeviceRGB', SMask });
}

/** Gives how many times smaller than at 200 dpi the page had to be made. */
async function addPicturePage(pdf: PDFDocument, page: SourcePage, document: PagedDocument): Promise<number> {
  const scale = Math.max(1, Math.max(page.width, page.height) / PIXELS_PER_POINT / LONGEST_SIDE);
  const [width, height] = [page.width, page.height].map((side) => side / PIXELS_PER_POINT / scale);
  const resources = { XObject: { Page: await addPicture(pdf, page, document) } };
  pdf.insertPage(
    -1,
    pdf.addPage([0, 0, width, height], 0, resources, `q ${operands(width, 0, 0, height, 0, 0)} cm /Page Do Q`),
  );
  return scale;
}

function startPdf({ document: { format, bytes }, password }: PdfSource): PDFDocument {
  if (bytes.length > MOST_MEGABYTES * 2 ** 20) {
    const message = `A source of more than ${MOST_MEGABYTES} MB cannot be saved as a PDF.`;
    throw new SightbridgeError('file_too_large', message, 'Split it, or save the text as .md.');
  }
  if (format !== 'pdf') return new mupdf.PDFDocument();
  const pdf = withObjects((own) => new mupdf.PDFDocument(own(new mupdf.Buffer(allOf(bytes)))));
  if (password) pdf.authenticatePassword(password);
  return pdf;
}

/** A PDF keeps all its pages, its bookmarks and its password, and is only added to. */
export async function writeSearchablePdf(pages: ReadPage[], source: PdfSource): Promise<Uint8Array> {
  const { document } = source;
  const isPdf = document.format === 'pdf';
  const pdf = startPdf(source);
  try {
    const font = new TextFont(pdf);
    for (const read of pages.filter(({ method }) => method !== 'failed')) {
      await source.pause();
      if (isPdf && read.method !== 'ocr' && read.method !== 'text-layer+ocr') continue;
      await document.withPage(read.number, async (page) => {
        const scale = isPdf ? 1 : await addPicturePage(pdf, page, document);
        const index = (isPdf ? read.number : pdf.countPages()) - 1;
        addText(pdf, index, font, (name) => invisibleText(linesOf(read), font, name, isMissingFrom(page)), scale);
      });
    }
    font.embed();
    const options = isPdf && pdf.canBeSavedIncrementally() ? 'compress,incremental' : 'compress';
    return withObjects((own) => Buffer.from(own(pdf.saveToBuffer(options)).asUint8Array()));
  } finally {
    pdf.destroy();
    mupdf.emptyStore();
  }
}
