import * as mupdf from 'mupdf';
import QRCode from 'qrcode';
import { afterAll, expect, test } from 'vitest';
import { TestHome } from '../support/home.js';
import { textImage } from '../support/pictures.js';

const home = new TestHome();
afterAll(() => home.dispose());

const picture = async (name, ...text) => home.write(name, await textImage(...text));
const compare = async (...args) => {
  const { stdout, code } = await home.cli(['compare', ...args, '--json']);
  return { ...JSON.parse(stdout), code };
};

test('compare names what changed, and nothing where nothing did', async () => {
  const before = await picture('before.png', 'Payment received');
  const after = await picture('after.png', 'Payment received', { ink: [0.85, 0, 0] });
  expect(await compare(before, after)).toMatchObject({
    code: 0,
    kind: 'compare',
    name: 'before.png compared with after.png',
    changes: [{ change: 'colour', text: 'Payment received' }],
    text: expect.stringMatching(/text colour black #0\w+ → red #d/),
  });
  expect(await compare(before, before)).toMatchObject({
    changes: [],
    text: expect.stringContaining('Nothing changed'),
  });
});

test('compare says which file it could not read', async () => {
  const [sound, broken] = [await picture('sound.png', 'Payment received'), home.write('broken.png', 'no picture')];
  expect(await compare(broken, sound)).toMatchObject({
    code: 1,
    error: { message: expect.stringContaining('"before"') },
  });
  expect(await compare(sound, 'missing.png')).toMatchObject({ code: 1, error: { code: 'file_not_found' } });
});

function pdfWithDrawnCode(link) {
  const { size, data } = QRCode.create(link).modules;
  const squares = [...data].flatMap((dark, at) =>
    dark ? `${40 + 3 * (at % size)} ${120 - 3 * Math.floor(at / size)} 3 3 re` : [],
  );
  const pdf = new mupdf.PDFDocument();
  const resources = { Font: { F: { Type: 'Font', Subtype: 'Type1', BaseFont: 'Helvetica' } } };
  const operators = `${squares.join(' ')} f 0.8 0 0 rg BT /F 14 Tf 40 160 Td (Pay this invoice by phone) Tj ET`;
  pdf.insertPage(0, pdf.addPage([0, 0, 260, 200], 0, resources, operators));
  return pdf.saveToBuffer('').asUint8Array();
}

test('a page that is read from its text layer gets its colours and its drawn QR code at depth detailed', async () => {
  const file = home.write('drawn.pdf', pdfWithDrawnCode('https://example.com/pay/7'));
  const kindsOf = ({ pages }) => pages[0].elements.map(({ kind }) => kind);
  expect(kindsOf(await home.look(file))).not.toContain('picture');
  const detailed = await home.look(file, '--depth', 'detailed');
  expect(detailed.pages[0].method).toBe('text-layer');
  expect(detailed.text).toMatch(
    /red #cc0000[^]*Pay this invoice by phone[^]*Decodes to: https:\/\/example.com\/pay\/7/,
  );
  expect(kindsOf(await home.look(file, '--depth', 'extract'))).toContain('picture');
});
