/** Draws PDF operators as a picture. MuPDF's Helvetica is there even on a machine with no fonts. */
import { mupdf, withObjects } from '../documents/pdf/library.ts';
import type { EncodedPicture } from '../page/pixels.ts';

/** The operators may set text in the font `/Plain`. */
export function drawOperators(operators: string, width: number, height: number): EncodedPicture {
  const resources = { Font: { Plain: { Type: 'Font', Subtype: 'Type1', BaseFont: 'Helvetica' } } };
  const base64 = withObjects((own) => {
    const document = own(new mupdf.PDFDocument());
    document.insertPage(0, own(document.addPage([0, 0, width, height], 0, resources, operators)));
    const pixmap = own(own(document.loadPage(0)).toPixmap(mupdf.Matrix.identity, mupdf.ColorSpace.DeviceRGB, false));
    return Buffer.from(pixmap.asPNG()).toString('base64');
  });
  return { mediaType: 'image/png', base64, width, height };
}
