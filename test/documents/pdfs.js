/** Builds PDFs from page content written out by hand. */
import * as mupdf from 'mupdf';
import sharp from 'sharp';
import { textImage } from '../support/pictures.js';

const LETTER = [0, 0, 612, 792];

/** Operators that show a line of text. `setup` is state such as a colour or a render mode. */
export function show(text, x, y, { size = 12, font = 'Sans', setup = '', matrix = '1 0 0 1' } = {}) {
  const string = font === 'Chinese' ? `<${Buffer.from(text, 'utf16le').swap16().toString('hex')}>` : `(${text})`;
  return `q BT ${setup} /${font} ${size} Tf ${matrix} ${x} ${y} Tm ${string} Tj ET Q\n`;
}

export const place = (x, y, width, height) => `q ${width} 0 0 ${height} ${x} ${y} cm /Picture Do Q\n`;

/** A font that draws the right letters and says that they are others. */
function mislabelledFont(pdf, range) {
  const font = pdf.addObject({ Type: 'Font', Subtype: 'Type1', BaseFont: 'Times-Roman', Encoding: 'WinAnsiEncoding' });
  const map = `begincmap 1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange ${range} endbfrange endcmap`;
  font.put('ToUnicode', pdf.addStream(map, {}));
  return font;
}

function addPicture(pdf, picture) {
  if (picture instanceof Uint8Array) return pdf.addImage(new mupdf.Image(picture));
  const { data, filter, width, height, bits = 1, parameters = {} } = picture;
  return pdf.addRawStream(data, {
    Subtype: 'Image',
    Width: width,
    Height: height,
    BitsPerComponent: bits,
    ColorSpace: 'DeviceGray',
    Filter: filter,
    DecodeParms: parameters,
  });
}

/** Each page is its content, or `{ content, picture, box, rotate, resources }`. `finish` may add to the document. */
export function buildPdf(pages, { finish, saveOptions = 'compress' } = {}) {
  const pdf = new mupdf.PDFDocument();
  const fonts = {
    Sans: pdf.addSimpleFont(new mupdf.Font('Helvetica')),
    Mono: pdf.addSimpleFont(new mupdf.Font('Courier')),
    Chinese: pdf.addCJKFont(new mupdf.Font('zh-Hans'), 'zh-Hans'),
    Shifted: mislabelledFont(pdf, '<61> <7a> <0064>'),
    Private: mislabelledFont(pdf, '<21> <7a> <e021>'),
  };
  for (const page of pages) {
    const {
      content,
      picture,
      box = LETTER,
      rotate = 0,
      resources,
    } = typeof page === 'string' ? { content: page } : page;
    const all = { Font: fonts, XObject: picture ? { Picture: addPicture(pdf, picture) } : {}, ...resources };
    pdf.insertPage(-1, pdf.addPage(box, rotate, all, content));
  }
  finish?.(pdf);
  const bytes = Buffer.from(pdf.saveToBuffer(saveOptions).asUint8Array());
  pdf.destroy();
  return bytes;
}

/** A scan whose pages are JPEGs, each padded to the half megabyte that a scanner's would weigh. */
export async function heavyScan(linesByPage, { size = 26, width = 850, height = 1100 } = {}) {
  const box = [0, 0, width * 0.36, height * 0.36];
  const pages = [];
  for (const lines of linesByPage) {
    const jpeg = await sharp(await textImage(lines, { size, width, height }))
      .jpeg({ quality: 90 })
      .toBuffer();
    pages.push({ box, content: place(...box), picture: Buffer.concat([jpeg], 512 * 1024) });
  }
  return buildPdf(pages, { saveOptions: '' });
}

/** Content that draws the first page of a PDF with every letter as curves. */
export function asCurves(bytes) {
  const svg = new mupdf.Buffer();
  const page = new mupdf.PDFDocument(bytes).loadPage(0);
  const writer = new mupdf.DocumentWriter(svg, 'svg', 'text=path');
  page.run(writer.beginPage(page.getBounds()), mupdf.Matrix.identity);
  writer.endPage();
  writer.close();
  const source = svg.asString();
  const glyphs = new Map([...source.matchAll(/<path id="([^"]+)" d="([^"]*)"/g)].map(([, id, path]) => [id, path]));
  const uses = [...source.matchAll(/href="#([^"]+)" transform="matrix\(([^)]+)\)"/g)];
  const drawn = uses.map(
    ([, id, matrix]) => `q ${matrix.replaceAll(',', ' ')} cm ${pathOperators(glyphs.get(id))} f Q`,
  );
  return `q 1 0 0 -1 0 ${page.getBounds()[3]} cm ${drawn.join('\n')} Q\n`;
}

function pathOperators(svgPath) {
  let [x, y] = [0, 0];
  return [...svgPath.matchAll(/([MLHVCZ])([^MLHVCZ]*)/g)]
    .flatMap(([, command, rest]) => {
      const numbers = (rest.match(/-?(?:\d+\.?\d*|\.\d+)/g) ?? []).map(Number);
      const step = { M: 2, L: 2, H: 1, V: 1, C: 6 }[command];
      return Array.from({ length: step ? numbers.length / step : 0 }, (_, index) => {
        const values = numbers.slice(index * step, (index + 1) * step);
        [x, y] = command === 'H' ? [values[0], y] : command === 'V' ? [x, values[0]] : values.slice(-2);
        return command === 'C' ? `${values.join(' ')} c` : `${x} ${y} ${command === 'M' && index === 0 ? 'm' : 'l'}`;
      });
    })
    .join(' ');
}

/** The picture as a fax machine codes it, taken out of a TIFF with one strip. */
export async function ccittPicture(png) {
  const { width, height } = await sharp(png).metadata();
  const options = { compression: 'ccittfax4', bitdepth: 1, miniswhite: true, tileHeight: Math.ceil(height / 16) * 16 };
  const tiff = await sharp(png).toColourspace('b-w').tiff(options).toBuffer();
  const directory = tiff.readUInt32LE(4);
  const entries = Array.from({ length: tiff.readUInt16LE(directory) }, (_, index) => directory + 2 + 12 * index);
  const tag = (id) => tiff.readUInt32LE(entries.find((at) => tiff.readUInt16LE(at) === id) + 8);
  const [start, length] = [tag(273), tag(279)];
  const parameters = { K: -1, Columns: width, Rows: height };
  return { data: tiff.subarray(start, start + length), filter: 'CCITTFaxDecode', width, height, parameters };
}

/** A JBIG2 page of one generic region, which may hold fax code. */
export async function jbig2Picture(png) {
  const { data, width, height } = await ccittPicture(png);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer).swap32();
  const segment = (number, type, body) =>
    Buffer.concat([words(number), Buffer.from([type, 0, 1]), words(body.length), body]);
  const page = segment(0, 48, Buffer.concat([words(width, height, 0, 0), Buffer.alloc(3)]));
  const region = segment(1, 38, Buffer.concat([words(width, height, 0, 0), Buffer.from([0, 1]), data]));
  return { data: Buffer.concat([page, region]), filter: 'JBIG2Decode', width, height };
}
