/** Small pictures of text, drawn with MuPDF's own fonts so that they are the same on every machine. */
import * as mupdf from 'mupdf';

const hasChinese = (lines) => /\p{Script=Han}/u.test(lines.join(''));

/** PNG bytes. Colours are [red, green, blue] from 0 to 1. */
export async function textImage(
  lines,
  { size = 22, font, ink = [0, 0, 0], background = [1, 1, 1], width, height } = {},
) {
  const rows = [lines].flat();
  const face = new mupdf.Font(font ?? (hasChinese(rows) ? 'zh-Hans' : 'Helvetica'));
  const text = new mupdf.Text();
  const ends = rows.map(
    (row, index) => text.showString(face, [size, 0, 0, -size, size, size * (1.8 + 1.5 * index)], row)[4],
  );
  const bounds = [
    0,
    0,
    width ?? Math.ceil(Math.max(size, ...ends) + size),
    height ?? Math.ceil(size * (1.5 + 1.5 * rows.length)),
  ];
  const pixmap = new mupdf.Pixmap(mupdf.ColorSpace.DeviceRGB, bounds, false);
  const device = new mupdf.DrawDevice(mupdf.Matrix.identity, pixmap);
  const page = new mupdf.Path();
  page.rect(...bounds);
  device.fillPath(page, false, mupdf.Matrix.identity, mupdf.ColorSpace.DeviceRGB, background, 1);
  device.fillText(text, mupdf.Matrix.identity, mupdf.ColorSpace.DeviceRGB, ink, 1);
  device.close();
  const png = Buffer.from(pixmap.asPNG());
  for (const object of [page, device, pixmap, text, face]) object.destroy();
  return png;
}

/** PDF bytes with one picture on each page and no text layer. `saveOptions` can encrypt it. */
export async function scannedPdf(pages, { saveOptions = 'compress', ...imageOptions } = {}) {
  const pdf = new mupdf.PDFDocument();
  for (const lines of pages) {
    const image = new mupdf.Image(await textImage(lines, { size: 32, ...imageOptions }));
    const [width, height] = [image.getWidth(), image.getHeight()].map((pixels) => (pixels * 72) / 200);
    const resources = { XObject: { Scan: pdf.addImage(image) } };
    pdf.insertPage(-1, pdf.addPage([0, 0, width, height], 0, resources, `${width} 0 0 ${height} 0 0 cm /Scan Do`));
    image.destroy();
  }
  const bytes = Buffer.from(pdf.saveToBuffer(saveOptions).asUint8Array());
  pdf.destroy();
  return bytes;
}
