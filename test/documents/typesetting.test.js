import { expect, test } from 'vitest';
import { launchChromium } from '../corpus/browser.js';
import { needProgram } from '../support/needs.js';
import { read } from './analysis.js';
import { buildPdf, show } from './pdfs.js';

const textOf = async (...content) => (await read(buildPdf([content.join('')]))).text;
const chinese = (text, x, y) => show(text, x, y, { font: 'Chinese', size: 16 });
const rule = (x, y, width) => `${x} ${y} ${width} 0.7 re f\n`;
/** Courier at 10 points is 6 points a character. */
const typed = (text, y) => show(text, 72, y, { font: 'Mono', size: 10 });

test('bold that is faked run by run, or letter by letter, is read once', async () => {
  const again = (draw) => [0, 0.3, -0.3].map(draw).join('');
  const runs = [again((by) => chinese('付款期限', 72 + by, 700)), again((by) => chinese('三十日', 136 + by, 700))];
  expect(await textOf(...runs)).toBe('付款期限三十日');
  const letters = [...'Bill1100'].map((letter, index) =>
    [0, 0.9].map((by) => show(letter, 72 + 7.2 * index + by, 700, { font: 'Mono' })).join(''),
  );
  expect(await textOf(...letters)).toBe('Bill1100');
});

test('doubled letters and digits that stand side by side are kept', async () => {
  expect(await textOf(show('The bookkeeper will fill in 112233', 72, 700))).toBe('The bookkeeper will fill in 112233');
});

test('struck words are marked, and underlined ones and a label on a long line are not', async () => {
  const text = await textOf(
    typed('Pay within 30 days 45 days', 700) + rule(72 + 6 * 11, 702.5, 6 * 7),
    typed('Underlined words', 680) + rule(72, 678, 6 * 16),
    typed('On a grid line', 660) + rule(20, 662.5, 500),
  );
  expect(text.split(/\n+/)).toEqual(['Pay within ~~30 days~~ 45 days', 'Underlined words', 'On a grid line']);
});

test.for([0, 90])('a strike-out annotation counts, on a page turned by %i degrees', async (rotate) => {
  const finish = (pdf) => {
    const page = pdf.loadPage(0);
    const strike = page.createAnnotation('StrikeOut');
    strike.setQuadPoints(page.search('old')[0]);
    strike.update();
  };
  const { text } = await read(buildPdf([{ content: show('the old new price', 72, 700), rotate }], { finish }));
  expect(text).toBe('the ~~old~~ new price');
});

test('an accent that is drawn by itself joins its letter, and a backtick in code does not', async () => {
  const tex = 'BT /Sans 12 Tf 72 700 Td [(d) -111 (\\264) 444 (ej) -111 (`) 444 (a gar) -83 (\\270) 416 (con)] TJ ET\n';
  expect((await textOf(tex, typed('run `ant`', 660))).split(/\n+/)).toEqual(['déjà garçon', 'run `ant`']);
});

test('a soft hyphen is dropped where it takes no room, and is a hyphen where it does', async () => {
  const soft = '/Span <</ActualText <FEFF00AD>>> BDC';
  const unseen = `BT /Sans 12 Tf 72 700 Td (ware) Tj ${soft} ( ) Tj EMC [278 (house)] TJ ET\n`;
  const seen = `BT /Sans 12 Tf 72 660 Td (SO) Tj ${soft} (-) Tj EMC (1045) Tj ET\n`;
  expect((await textOf(unseen, seen)).split(/\n+/)).toEqual(['warehouse', 'SO-1045']);
});

test('stacked characters are columns', async () => {
  const columns = ['白日依山尽', '黄河入海流', '欲穷千里目'];
  const drawn = columns.flatMap((column, x) => [...column].map((one, y) => chinese(one, 300 - 28 * x, 700 - 17 * y)));
  expect((await textOf(...drawn)).split(/\n+/)).toEqual(columns);
});

test('Arabic and Hebrew printed by a browser are in reading order, with numbers and Latin words', async (context) => {
  needProgram(context, 'chromium');
  const lines = ['وصلت الشحنة رقم 7305 بسلام اليوم', 'המחיר של iPhone 15 הוא 3,499 שקלים (כולל מס)'];
  const browser = await launchChromium();
  context.onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.setContent(lines.map((line) => `<p dir="rtl" style="font: 18px 'DejaVu Sans'">${line}</p>`).join(''));
  expect((await read(await page.pdf())).text.split(/\s*\n\s*/).map((line) => line.trim())).toEqual(lines);
});
