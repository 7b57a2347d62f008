import { describe, expect, test } from 'vitest';
import { scannedPdf, textImage } from '../support/pictures.js';
import { codesOf, fixture, memoryStore, methodsOf, read } from './analysis.js';
import { asCurves, buildPdf, ccittPicture, jbig2Picture, place, show } from './pdfs.js';

const SLIP = [0, 0, 256, 96];
const invoice = await textImage('Invoice 4821', { size: 32, width: 256, height: 96 });
const scan = (picture, over = '') => ({ box: SLIP, picture, content: place(...SLIP) + over });
const jpx = (data) => ({ data, filter: 'JPXDecode', width: 256, height: 96, bits: 8 });
const earlierOcr = (text) => show(text, 32, 38, { size: 32, setup: '3 Tr' });
const PROSE = ['This page was born digital and has a', 'picture of an invoice between its lines.'];

describe('scans', () => {
  test('are decided page by page', async () => {
    const answer = await read(buildPdf([show('A page of text.', 72, 700), scan(invoice), '']));
    expect(methodsOf(answer)).toEqual(['text-layer', 'ocr', 'blank']);
    expect(answer.text).toBe(
      '## Page 1\n\nA page of text.\n\n## Page 2\n\nInvoice 4821\n\n## Page 3\n\n[This page is blank.]',
    );
    expect(answer.notices).toMatchObject([{ code: 'blank', pages: [3] }]);
  });

  test('are read when only a page number is text', async () => {
    const answer = await read(buildPdf([scan(invoice, show('Page 7', 110, 8, { size: 10 }))]));
    expect(methodsOf(answer)).toEqual(['ocr']);
    expect(answer.text).toMatch(/Invoice 4821\s+Page 7/);
  });

  test.for([
    ['JPEG 2000', async () => jpx(fixture('invoice.jp2'))],
    ['CCITT', () => ccittPicture(invoice)],
    ['JBIG2', () => jbig2Picture(invoice)],
  ])('coded as %s are read', async ([, picture]) => {
    expect(await read(buildPdf([scan(await picture())]))).toMatchObject({ text: 'Invoice 4821', notices: [] });
  });

  test.for([90, 180])('on a page rotated by %i degrees are read', async (rotate) => {
    const picture = await textImage(PROSE, { size: 24, width: 512, height: 192 });
    expect((await read(buildPdf([{ ...scan(picture), rotate }]))).text).toContain('born digital');
  });

  test('that cannot be decoded fail alone, and never pass for blank', async () => {
    const answer = await read(buildPdf([show('Kept.', 72, 700), scan(jpx(Buffer.alloc(900, 7))), scan(invoice)]));
    expect(methodsOf(answer)).toEqual(['text-layer', 'failed', 'ocr']);
    expect(answer).toMatchObject({ status: 'partial', error: { message: expect.stringContaining('Page 2') } });
    expect(answer.notices).toMatchObject([{ code: 'damaged_page', pages: [2] }]);
    expect(answer.text).toMatch(/Kept\.[^]*could not be read[^]*Invoice 4821/);
  });

  test('of white paper are blank, and the notice is given once', async () => {
    const answer = await read(await scannedPdf([[' '], ['Invoice 4821'], [' ']], { width: 300 }));
    expect(methodsOf(answer)).toEqual(['blank', 'ocr', 'blank']);
    expect(answer.notices).toMatchObject([{ code: 'blank', pages: [1, 3] }]);
  });

  test('on a page of 200 inches are read, with boxes on that page', async () => {
    const box = [0, 0, 14_400, 5400];
    const {
      text,
      pages: [page],
    } = await read(buildPdf([{ box, picture: invoice, content: place(...box) }]));
    expect(text).toBe('Invoice 4821');
    expect(page.lines[0].box.width / page.width).toBeCloseTo(0.7, 1);
  });
});

describe('an earlier OCR layer', () => {
  test('is used where the pixels bear it out', async () => {
    const answer = await read(buildPdf([scan(invoice, earlierOcr('Invoice 4821'))]));
    expect([answer.text, methodsOf(answer), answer.notices]).toEqual(['Invoice 4821', ['text-layer'], []]);
  });

  test.for(['lnvo1ce 4821', 'Invoice 4827', 'Invoice'])('that says "%s" is replaced', async (poor) => {
    const answer = await read(buildPdf([scan(invoice, earlierOcr(poor))]));
    expect([answer.text, methodsOf(answer)]).toEqual(['Invoice 4821', ['ocr']]);
  });

  test('is not flagged where the scan is only a part of the page', async () => {
    const content = `.5 0 0 .5 0 0 cm ${place(...SLIP)} ${earlierOcr('lnvoice 4821')}`;
    const answer = await read(buildPdf([{ box: [0, 0, 200, 100], picture: invoice, content }]));
    expect([answer.text, answer.notices]).toEqual(['Invoice 4821', []]);
  });

  test('that says something else altogether is flagged', async () => {
    const answer = await read(buildPdf([scan(invoice, earlierOcr('Delete files'))]));
    expect([answer.text, codesOf(answer)]).toEqual(['Invoice 4821', ['invisible_text']]);
  });
});

describe('a page with a text layer', () => {
  const CARD = [0, 0, 320, 200];
  const prose = (options) => show(PROSE[0], 20, 170, options) + show(PROSE[1], 20, 30, options);

  test('has its pictures read in place, and text over them read once', async () => {
    const content = place(20, 80, 128, 48) + prose() + show('Copy', 110, 82, { size: 8 });
    const answer = await read(buildPdf([{ box: CARD, picture: invoice, content }]));
    expect(methodsOf(answer)).toEqual(['text-layer+ocr']);
    expect(answer.text.replace(/\s+/g, ' ')).toBe(`${PROSE[0]} Invoice 4821 Copy ${PROSE[1]}`);
    expect(answer.pages[0].lines[1].box.y / answer.pages[0].height).toBeCloseTo(0.44, 1);
  });

  const background = textImage(' ', { width: 320, height: 200, background: [0.1, 0.2, 0.4] });

  test("keeps a slide's few words as stored, over a picture that fills it", async () => {
    const content = place(...CARD) + show('id: a1lO0Il9', 20, 100, { setup: '1 g' });
    const answer = await read(buildPdf([{ box: CARD, picture: await background, content }]));
    expect([answer.text, methodsOf(answer)]).toEqual(['id: a1lO0Il9', ['text-layer']]);
  });

  test('is flagged for invisible text on a picture, even in the words of the page', async () => {
    const content = place(20, 80, 160, 60) + prose() + show('digital invoice picture', 24, 100, { setup: '3 Tr' });
    expect(codesOf(await read(buildPdf([{ box: CARD, picture: await background, content }])))).toContain(
      'invisible_text',
    );
  });

  test('has letters drawn as curves read, with or without other text', async () => {
    const curves = asCurves(buildPdf([{ box: CARD, content: show('Heading as curves', 20, 100, { size: 18 }) }]));
    const answer = await read(
      buildPdf([
        { box: CARD, content: curves },
        { box: CARD, content: curves + prose() },
      ]),
    );
    expect(methodsOf(answer)).toEqual(['ocr', 'text-layer+ocr']);
    expect(answer.pages.map((page) => page.text.replace(/\s+/g, ' '))).toEqual([
      'Heading as curves',
      `${PROSE[0]} Heading as curves ${PROSE[1]}`,
    ]);
  });

  test.for(['Shifted', 'Private'])('in the garbled font %s is read by OCR', async (font) => {
    const answer = await read(buildPdf([{ box: CARD, content: prose({ font }) }]));
    expect([methodsOf(answer), codesOf(answer)]).toEqual([['ocr'], ['garbled_layer']]);
    expect(answer.text).toContain('picture of an invoice');
  });

  test('with one garbled line keeps the others as stored', async () => {
    const answer = await read(
      buildPdf([{ box: CARD, content: prose() + show('Total 4821', 20, 100, { font: 'Private' }) }]),
    );
    expect(methodsOf(answer)).toEqual(['text-layer+ocr']);
    expect(answer.text.replace(/\s+/g, ' ')).toBe(`${PROSE[0]} Total 4821 ${PROSE[1]}`);
  });

  test('that only looks odd is kept', async () => {
    const text = 'xkcd rsync chmod mkfs strncmp bzcmp';
    expect(await read(buildPdf([show(text, 72, 700)]))).toMatchObject({ text, pages: [{ method: 'text-layer' }] });
  });

  test('with a table of contents, or with code, needs no OCR', async () => {
    const entries = ['1 GCM', '2 HMAC', '3 PBKDF2'].map((title, row) =>
      show(`${title} ${'. '.repeat(40)}7`, 72, 700 - 14 * row),
    );
    const code = show('struct ctx *ctx = pthread_getspecific(x); strncmp(s, src, length);', 72, 600, { font: 'Mono' });
    const cache = memoryStore();
    expect(methodsOf(await read(buildPdf([entries.join(''), code]), {}, { cache }))).toEqual([
      'text-layer',
      'text-layer',
    ]);
    expect(cache.entries.size).toBe(1);
  });

  test('whose Chinese is mapped to other characters is read by OCR', async () => {
    const shown = '本合同自双方签字之日起生效并且长期有效';
    const stored = Buffer.from('犐狀狋犲狉狀犪狋犻狅狀犪犾犑狅狌狉狀犪', 'utf16le').swap16().toString('hex');
    const content = `/Span <</ActualText <feff${stored}>>> BDC ${show(shown, 20, 100, { font: 'Chinese', size: 14 })} EMC`;
    const answer = await read(buildPdf([{ box: CARD, content }]));
    expect([answer.text, codesOf(answer)]).toEqual([shown, ['garbled_layer']]);
  });

  test('is read by OCR on demand', async () => {
    const answer = await read(buildPdf([{ box: CARD, content: prose() }]), { forceOcr: true });
    expect(methodsOf(answer)).toEqual(['ocr']);
    expect(answer.text).toContain('born digital');
  });
});
