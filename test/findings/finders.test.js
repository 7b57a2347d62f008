/** Marks, styles and status icons, found with the real OCR. */
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { elementsOfKind } from '../../main/page/tree.ts';
import { createRandom } from '../corpus/random.js';
import { useOcr } from '../ocr/reading.js';
import { drawMark, MANNERS } from './drawings.js';
import { boxedListing, LINES, listing, placeOf, rectOf } from './listing.js';

const read = useOcr();
const found = async (picture, kind) => elementsOfKind((await read(await picture)).elements, kind);
const stylesOf = async (picture) => (await found(picture, 'style')).map(({ style, text }) => [style, text]);
const containing = (text) => expect.stringContaining(text);
const bandOf = (place) => ({ left: 0, right: 640, top: place.top - 6, bottom: place.bottom + 6 });

describe('marks', () => {
  test.for(Object.keys(MANNERS))('%s has its shape and target', async (manner) => {
    const over = drawMark(createRandom(manner), manner, placeOf('percent'), '#ff0000');
    expect(await found(listing({ over }), 'mark')).toMatchObject([
      { shape: MANNERS[manner][0], target: containing('percent') },
    ]);
  });

  test('a box is found in a JPEG, with its colour and its line', async () => {
    const jpeg = sharp(await boxedListing())
      .jpeg({ quality: 75 })
      .toBuffer();
    expect(await found(jpeg, 'mark')).toMatchObject([
      { shape: 'box', colour: 'red', target: 'freight', where: { line: containing('return net') } },
    ]);
  });

  test('a typed note belongs to its arrow, and comes after the rest of the text', async () => {
    const over = '<path d="M460 139H330" stroke="#f00" stroke-width="4"/><path d="M305 139l28 -11v22z" fill="#f00"/>';
    const page = await read(await listing({ over, note: { text: 'remove this', place: { left: 452, top: 106 } } }));
    expect(elementsOfKind(page.elements, 'mark')).toMatchObject([
      { shape: 'arrow', target: containing('percent'), note: 'remove this' },
    ]);
    expect(page.lines.map(({ text }) => text).join()).not.toContain('remove');
    expect(page.text).toMatch(/\n\nremove this$/);
  });

  test("a program's red border, focus ring and chart line are no marks", async () => {
    const field = (word, attributes) => {
      const { top, bottom } = placeOf(word);
      return rectOf(
        { left: 9.5, right: 330.5, top: Math.round(top) - 11.5, bottom: Math.round(bottom) + 11.5 },
        `rx="5" fill="none" ${attributes}`,
      );
    };
    const points = [
      [400, 260],
      [450, 180],
      [500, 210],
      [550, 90],
      [600, 60],
    ];
    const dots = points.map(([x, y]) => `<circle cx="${x}" cy="${y}" r="7" fill="#ee6666"/>`).join('');
    const chart = `<polyline points="${points.join(' ')}" fill="none" stroke="#ee6666" stroke-width="3"/>${dots}`;
    const over = field('orders', 'stroke="#dc3545"') + field('percent', 'stroke="#1a73e8" stroke-width="2"') + chart;
    expect(await found(listing({ over }), 'mark')).toEqual([]);
  });
});

describe('styles', () => {
  test('a squiggle and the selection', async () => {
    const [wrong, chosen] = [placeOf('freight'), placeOf('percent')];
    const over = `<path d="M${wrong.left} ${wrong.bottom + 5}${' l4 -3 l4 3'.repeat(11)}" fill="none" stroke="#e51400" stroke-width="1.4"/>`;
    const under = rectOf({ ...chosen, top: chosen.top - 3, bottom: chosen.bottom + 3 }, 'fill="#add6ff"');
    expect(await stylesOf(listing({ over, under }))).toEqual([
      ['selected', 'percent'],
      ['squiggle', 'freight'],
    ]);
  });

  test('a struck word stands between tildes', async () => {
    const lines = ['The plan is billed monthly yearly'];
    const { left, right, top } = placeOf('monthly', lines);
    const page = await read(
      await listing({
        lines,
        over: rectOf({ left, right, top: Math.round(top) + 8, bottom: Math.round(top) + 10 }, ''),
      }),
    );
    expect(page.text).toMatch(/billed ~~\S+~~ yearly/);
  });

  test('red and green bands are a diff, and a red one alone is a highlighted line', async () => {
    const lines = ['let net = sum(orders);', 'let tax = net * percent;', 'let tax = rateOf(net);', 'return net + tax;'];
    const red = rectOf(bandOf(placeOf('percent', lines)), 'fill="#ffebe9"');
    const green = rectOf(bandOf(placeOf('rateOf', lines)), 'fill="#dafbe1"');
    expect(await stylesOf(listing({ lines, under: red + green }))).toEqual([
      ['removed', containing('percent')],
      ['added', containing('rateOf')],
    ]);
    expect(await stylesOf(listing({ lines, under: red }))).toEqual([['highlighted', containing('percent')]]);
  });

  test('dashes, equals signs and a blue button have no style', async () => {
    const lines = [...LINES, 'a ===== b ----- c', '     Submit'];
    const { left, right, top, bottom } = placeOf('Submit', lines);
    const under = rectOf(
      { left: left - 24, right: right + 24, top: top - 8, bottom: bottom + 8 },
      'rx="6" fill="#8ec5ff"',
    );
    expect(await stylesOf(listing({ lines, under }))).toEqual([]);
  });
});

test('a red cross and a green tick belong to the lines beside them', async () => {
  const lines = ['', '   build linux', '', '   build windows'];
  const icon = (word, colour, sign) =>
    `<g transform="translate(40 ${placeOf(word, lines).top + 9})"><circle r="11" fill="${colour}"/><path d="${sign}" fill="none" stroke="#fff" stroke-width="2.5"/></g>`;
  const over = icon('linux', '#1a9f37', 'M-5 0l3.5 4l6.5 -8') + icon('windows', '#d1242f', 'M-4 -4l8 8M-4 4l8 -8');
  expect(await found(listing({ lines, over }), 'icon')).toMatchObject([
    { status: 'success', label: containing('linux') },
    { status: 'error', label: containing('windows') },
  ]);
});
