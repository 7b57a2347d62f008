import { execFileSync } from 'node:child_process';
import AdmZip from 'adm-zip';
import * as mupdf from 'mupdf';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { openDocument } from '../../main/documents/open.ts';
import { shareInside, toRect } from '../../main/page/rect.ts';
import { spreadWords } from '../../main/page/text.ts';
import { moved } from '../../main/page/tree.ts';
import { writeSearchablePdf } from '../../main/writers/searchable-pdf.ts';
import { writeCsv, writeXlsx } from '../../main/writers/spreadsheet.ts';
import { buildPdf, place, show } from '../documents/pdfs.js';
import { needProgram } from '../support/needs.js';
import { tableElement } from '../support/page-model.js';
import { textImage } from '../support/pictures.js';

describe('a searchable PDF', async () => {
  const picture = await textImage('A scan', { width: 200, height: 200 });
  const lineAt = (text, box) => ({ text, box, confidence: 1, words: spreadWords({ text, box, confidence: 1 }) });
  /** In the pixels of the page as it is shown. */
  const LINES = [
    lineAt('Payment is due', { x: 200, y: 300, width: 350, height: 50 }),
    lineAt('合同金额𠮷', { x: 200, y: 500, width: 250, height: 50 }),
  ];

  async function saved(bytes, { lines = LINES, password } = {}) {
    const document = await openDocument(bytes, password);
    const pages = [{ number: 1, method: 'ocr', elements: [{ kind: 'text', lines }] }];
    return writeSearchablePdf(pages, { document, password, pause: async () => {} }).finally(() => document.close());
  }

  const pdftotext = (context, input, ...flags) =>
    execFileSync(needProgram(context, 'pdftotext'), [...flags, '-', '-'], { input, encoding: 'utf8' });
  function textIn(context, pdf, area) {
    const listed = pdftotext(context, pdf, '-cropbox', '-r', '200', '-bbox');
    const words = [...listed.matchAll(/xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.+?)</g)];
    const isInside = ([, left, top, right, bottom]) => shareInside({ left, top, right, bottom }, toRect(area)) > 0.95;
    return words
      .filter(isInside)
      .map((word) => word[5])
      .join(' ');
  }
  const drawn = (bytes) =>
    Buffer.from(
      new mupdf.PDFDocument(bytes).loadPage(0).toPixmap(mupdf.Matrix.identity, mupdf.ColorSpace.DeviceRGB).getPixels(),
    );

  test.for([0, 90, 180, 270])(
    'has each phrase in its place on a cropped page turned by %i degrees, which looks as before',
    async (rotate, context) => {
      const finish = (pdf) => pdf.findPage(0).put('CropBox', [30, 50, 580, 700]);
      const original = buildPdf([{ picture, rotate, content: `2 0 0 2 0 0 cm ${place(0, 0, 306, 396)}` }], { finish });
      const pdf = await saved(original);
      expect(LINES.map(({ box }) => textIn(context, pdf, box))).toEqual(LINES.map(({ text }) => text));
      expect([pdf.subarray(0, original.length).equals(original), drawn(pdf).equals(drawn(original))]).toEqual([
        true,
        true,
      ]);
    },
  );

  test('follows text that lies on its side in the scan', async (context) => {
    const lines = moved(LINES, ({ x, y, width, height }) => ({
      x: y,
      y: 2000 - x - width,
      width: height,
      height: width,
    }));
    const pdf = await saved(buildPdf([{ picture, content: place(0, 0, 612, 792) }]), { lines });
    expect(lines.map(({ box }) => textIn(context, pdf, box))).toEqual(LINES.map(({ text }) => text));
  });

  test('does not repeat what the layer has, and keeps its password', async (context) => {
    const content = show('Payment is due', 72, 670, { size: 20 });
    const original = buildPdf([content], { saveOptions: 'encrypt=aes-256,user-password=sesame,owner-password=boss' });
    const pdf = await saved(original, { password: 'sesame' });
    expect(new mupdf.PDFDocument(pdf).needsPassword()).toBe(true);
    expect(pdftotext(context, pdf, '-upw', 'sesame').trim().split(/\n+/)).toEqual(['Payment is due', '合同金额𠮷']);
  });

  test.for(['png', 'jpeg'])('is made of a %s picture', async (format, context) => {
    const image = await sharp(picture).resize(800, 600).toFormat(format).toBuffer();
    const pdf = await saved(image);
    expect(textIn(context, pdf, LINES[1].box)).toBe(LINES[1].text);
    expect([pdf.includes(image), new Set(drawn(pdf)).size > 10]).toEqual([format === 'jpeg', true]);
  });
});

describe('a spreadsheet', () => {
  const table = tableElement(
    ['地区', 'Code', 'Amount'],
    ['North', '007', '1,204.50'],
    ['', '26000000000000012345', '-12.5%'],
    ['=1+1', '@x, "y"', '-2+3'],
  );
  table.cells = table.cells.filter(({ lines }) => lines[0].text);
  table.cells[3].rowSpan = 2;

  test('as CSV has a BOM, a label in each row, and no formula', () => {
    expect(
      Buffer.from(writeCsv([{ table, page: 1 }]))
        .toString()
        .split('\r\n'),
    ).toEqual([
      '\ufeff地区,Code,Amount',
      'North,007,"1,204.50"',
      'North,26000000000000012345,-12.5%',
      `'=1+1,"'@x, ""y""",'-2+3`,
      '',
    ]);
  });

  test('as XLSX has its merges, figures as numbers, and all else as text', async () => {
    const zip = new AdmZip(
      await writeXlsx([
        { table, page: 1 },
        { table, page: 2 },
      ]),
    );
    const [sheet, strings] = ['worksheets/sheet2', 'sharedStrings'].map((name) => zip.readAsText(`xl/${name}.xml`));
    expect(sheet).toMatch(/<v>1204\.5<.*<v>-0\.125<.*<mergeCell ref="A2:A3"/s);
    expect(sheet).not.toContain('<f>');
    expect(strings).toMatch(/>007<.*>26000000000000012345<.*>=1\+1</s);
  });
});
