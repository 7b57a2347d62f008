/** Working with a result in the real app: correcting, copying and finding. */
import { readFileSync } from 'node:fs';
import * as mupdf from 'mupdf';
import { afterAll, expect, test } from 'vitest';
import { connectMcp } from '../agents/support.js';
import { BLUE, Sketch } from '../charts/sketch.js';
import { buildPdf, show } from '../documents/pdfs.js';
import { textImage } from '../support/pictures.js';
import { sharedApp } from './support/app.js';
import { doubtfulImage, handbook } from './support/tour.js';

const useApp = sharedApp(afterAll);

async function press({ page }, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Gives what a button, pressed by keyboard, puts on the clipboard. */
async function copiedBy(app, button) {
  await app.screen.copy('before');
  await button.press('Enter');
  await expect.poll(() => app.screen.pasteText()).not.toBe('before');
  return app.screen.pasteText();
}

async function copiedFromMenu(app, name) {
  await app.button('More ways to copy').press('Enter');
  return copiedBy(app, app.page.locator('.menu').getByRole('button', { name }));
}

const textsOf = ({ page }, selector) => page.locator(selector).allInnerTexts();

test('a word that is typed over is in every copy, search and saved file, for agents too, until it is brought back', async (context) => {
  const app = await useApp(context);
  const { home } = app;
  const file = home.write('bill.png', await textImage(['Invoice for Walter', 'Total: $84.20'], { size: 30 }));
  const keyData = await home.look(file, '--depth', 'extract');
  const { id, path } = await home.look(file);
  const asRead = readFileSync(home.paths.resultFile(id, 'json'), 'utf8');
  await app.openEntry('bill.png');
  await app.page.locator('.text-pane .pane-body').focus();
  await press(app, 'ArrowRight', 'ArrowDown', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'Enter');
  await expect.poll(() => app.page.getByLabel('What it says').inputValue()).toBe('84.20');
  await app.page.keyboard.type('91.75');
  await press(app, 'Enter');
  await expect.poll(() => textsOf(app, 'mark.corrected')).toEqual(['91.75']);
  await app.page.locator('.text-pane .pane-body:focus').waitFor();

  await app.end();
  await app.launch();
  await app.page.getByLabel('Search the history').fill('84.20');
  await app.page.getByText('Nothing matches.').waitFor();
  await app.page.getByLabel('Search the history').fill('91.75');
  await expect.poll(() => textsOf(app, '.entry-name')).toEqual(['bill.png']);
  await app.page.getByLabel('Search the history').fill('');
  await app.openEntry('bill.png');
  const { client, call } = await connectMcp(home);
  context.onTestFinished(() => client.close());
  const saved = async (ending, encoding = 'utf8') => {
    await home.cli(['result', id, '--save', `saved.${ending}`]);
    return readFileSync(`${home.folder}/saved.${ending}`, encoding);
  };
  const later = await home.look(file, '--depth', 'summary');
  const texts = {
    'for an agent': await copiedBy(app, app.button('Copy for an agent')),
    'plain': await copiedBy(app, app.button('Copy plain text')),
    'joined': await copiedFromMenu(app, 'Copy with lines joined'),
    'command': (await home.cli(['result', id])).stdout,
    'MCP': (await call('result', { id })).text,
    'results folder': readFileSync(path, 'utf8'),
    'latest': readFileSync(home.paths.latestFile, 'utf8'),
    'an earlier reading': (await home.cli(['result', keyData.id])).stdout,
    'a later reading': later.text,
    'saved text': await saved('txt'),
    'saved Markdown': await saved('md'),
    'saved PDF': mupdf.Document.openDocument(await saved('pdf', null), 'application/pdf')
      .loadPage(0)
      .toStructuredText()
      .asText(),
  };
  expect(Object.keys(texts).filter((way) => !texts[way].includes('91.75') || texts[way].includes('84.20'))).toEqual([]);
  expect(JSON.parse(await saved('json')).corrections).toMatchObject([{ original: '84.20', text: '91.75', page: 1 }]);

  await app.page.locator('mark.corrected').click();
  await app.button('Bring back “84.20”').press('Enter');
  await expect.poll(() => app.page.locator('.text').innerText()).toContain('$84.20');
  expect(readFileSync(home.paths.resultFile(id, 'json'), 'utf8')).toBe(asRead);
  expect((await home.cli(['result', later.id, '--plain'])).stdout).toBe(`${later.text.replaceAll('91.75', '84.20')}\n`);

  await app.page
    .locator('.text .line')
    .first()
    .dblclick({ position: { x: 10, y: 8 } });
  await app.page.getByLabel('What it says').fill('Quittance');
  await press(app, 'Enter');
  await expect.poll(() => app.page.locator('.text').innerText()).toContain('Quittance for Walter');
  await home.cli(['delete', '--all-readings', id]);
  expect(home.filesContaining('Quittance')).toEqual([]);
});

test("a doubtful word shows its pixels and the recogniser's other readings, and one can be taken", async (context) => {
  const app = await useApp(context);
  const { id, pages } = await app.home.look(app.home.write('serials.png', await doubtfulImage()));
  const doubts = pages[0].lines.flatMap(({ doubtful }) => doubtful);
  const place = doubts.findIndex(({ alternatives }) => alternatives);
  const { text, alternatives } = doubts[place];
  await app.openEntry('serials.png');
  await app.page.locator('.sheet rect.doubt').nth(place).click();
  await app.page.locator('.word-editor image').waitFor();
  expect(await textsOf(app, '.other-readings button')).toEqual(alternatives);
  await app.page.locator('mark.doubt').nth(place).dblclick();
  await app.page.locator('.word-editor input:focus').waitFor();
  await app.page.locator('.other-readings button').first().press('Enter');
  await expect.poll(() => textsOf(app, 'mark.corrected')).toEqual([alternatives[0]]);
  const corrected = JSON.parse((await app.home.cli(['result', id, '--json'])).stdout);
  expect(corrected.corrections).toMatchObject([{ original: text, text: alternatives[0] }]);
  expect(corrected.pages[0].lines.flatMap(({ doubtful }) => doubtful)).toHaveLength(doubts.length - 1);
});

test('prose is copied with its lines joined, a table as cells, and code without its line numbers', async (context) => {
  const app = await useApp(context);
  const { id } = await app.home.look(app.home.write('handbook.pdf', handbook()));
  await app.openEntry('handbook.pdf');
  expect(await copiedFromMenu(app, 'Copy with lines joined')).toContain(
    'Dispatch handbook\n\nEvery order that leaves the warehouse is checked twice by the night shift, and the courier signs for each parcel before the loading bay doors are closed.\n\n',
  );
  const cells = "Item\tCount\tAmount\nHosting\t12\t1,204.50\nSupport\t12\t380.00\n'=Credit\t3\t-45.00";
  expect(await copiedFromMenu(app, 'Copy the table')).toBe(cells);
  expect(await copiedBy(app, app.page.locator('.text').getByRole('button', { name: 'Copy the table' }))).toBe(cells);

  await app.page
    .getByRole('cell', { name: '12' })
    .last()
    .dblclick({ position: { x: 16, y: 14 } });
  await app.page.getByLabel('What it says').fill('13');
  await press(app, 'Enter');
  await app.page.locator('mark.corrected').waitFor();
  await app.home.cli(['result', id, '--save', 'table.csv']);
  expect(readFileSync(`${app.home.folder}/table.csv`, 'utf8')).toMatch(/Hosting,12,.*\r\nSupport,13,/);

  await app.button('Next page').press('Enter');
  await app.page.getByText('Page 2 of 2').waitFor();
  expect(await copiedFromMenu(app, 'Copy the code')).toBe(
    'def total(rows):\n    net = sum(rows)\n    if net > 500:\n        net -= 20\n    return net',
  );
});

test("a chart's values are copied as cells", async (context) => {
  const app = await useApp(context);
  const [labels, values] = [
    ['North', 'South', 'East', 'West'],
    [270, 510, 390, 180],
  ];
  const sketch = new Sketch();
  const y = sketch.axis(['0', '100', '200', '300', '400', '500', '600']);
  for (const [index, x] of sketch.categories(labels).entries()) sketch.bar(x, y(0), y(values[index] / 600), BLUE, 60);
  await app.home.look(app.home.write('sales.png', await sketch.png()));
  await app.openEntry('sales.png');
  const [header, ...rows] = (await copiedFromMenu(app, 'Copy the values')).split('\n').map((row) => row.split('\t'));
  expect(header).toEqual(['Label', 'Value (≈)']);
  expect(rows.map(([label, value]) => [label, Math.round(value / 30) * 30])).toEqual(
    labels.map((label, at) => [label, values[at]]),
  );
});

test('the words that are dragged over on the picture are copied, and the keys can pick them too', async (context) => {
  const app = await useApp(context);
  const lines = ['', 'iiii lilt WAREHOUSE MOWN', '', '', 'Signed by Walter'];
  await app.home.look(app.home.write('words.png', await textImage(lines, { size: 30, width: 560 })));
  await app.openEntry('words.png');
  const { x, y, width } = await app.page.locator('.sheet').boundingBox();
  const on = (across, down) => [x + (across * width) / 560, y + (down * width) / 560];
  // Spread evenly along their line, the words would lie elsewhere: WAREHOUSE would start at 180.
  await app.page.mouse.move(...on(104, 65));
  await app.page.mouse.down();
  await app.page.mouse.move(...on(230, 110), { steps: 3 });
  await app.page.mouse.up();
  await expect.poll(() => app.page.locator('rect.picked').count()).toBe(1);
  await press(app, 'Control+c');
  await expect.poll(() => app.screen.pasteText()).toBe('WAREHOUSE');

  await app.button('More ways to copy').press('Enter');
  await app.button('Copy words from the picture…').press('Enter');
  await app.page.locator('.region-picker:focus').waitFor();
  await press(app, ...Array(10).fill('ArrowLeft'), ...Array(10).fill('ArrowDown'), 'Control+c');
  await expect.poll(() => app.screen.pasteText()).toBe('Signed by Walter');
});

test('a search finds words across line breaks, opens their page, and marks them in the text and on the picture', async (context) => {
  const app = await useApp(context);
  const chinese = (...lines) => lines.map((line, row) => show(line, 72, 700 - 18 * row, { font: 'Chinese' })).join('');
  const pages = [
    chinese('第一章总则'),
    chinese('企业可以申请研发补', '贴和税收优惠。'),
    chinese('其他事项'),
    chinese('补贴按年发放。'),
  ];
  await app.home.look(app.home.write('办法.pdf', buildPdf(pages)));
  await press(app, 'Control+k');
  await app.page.keyboard.insertText('研发补贴');
  await expect.poll(() => textsOf(app, '.entry-name')).toEqual(['办法.pdf']);
  await press(app, 'Tab', 'Enter');
  await app.page.getByText('Page 2 of 4').waitFor();
  await expect.poll(() => textsOf(app, 'mark.found')).toEqual(['研发补', '贴']);
  expect(await app.page.locator('rect.found').count()).toBe(2);

  await press(app, 'Control+f');
  await app.page.keyboard.insertText('补贴');
  await app.page.getByText('1 of 2', { exact: true }).waitFor();
  await press(app, 'Enter');
  await app.page.getByText('Page 4 of 4').waitFor();
  expect(await textsOf(app, 'mark.current')).toEqual(['补贴']);
  await app.page.keyboard.insertText('金');
  await app.page.getByText('Not found').waitFor();
  await press(app, 'Escape');
  await app.page.getByRole('search').waitFor({ state: 'detached' });
  await app.page.getByLabel('Search the history').fill('');
});

test('a long text is drawn as far as a search leads', async (context) => {
  const app = await useApp(context);
  const source = Array.from({ length: 4000 }, (_, row) => `total_${row} = price * count\n`);
  const cells = [{ cell_type: 'code', metadata: {}, outputs: [], source }];
  await app.home.look(app.home.write('long.ipynb', JSON.stringify({ nbformat: 4, metadata: {}, cells })));
  await app.openEntry('long.ipynb');
  expect(await app.page.locator('.text .line').count()).toBeLessThan(2000);
  await press(app, 'Control+f');
  await app.page.keyboard.insertText('total_3999');
  const isInSight = (mark) => mark.getBoundingClientRect().bottom < innerHeight;
  await expect.poll(() => app.page.locator('mark.current').evaluate(isInSight)).toBe(true);
  await press(app, 'F2');
  await app.page.getByLabel('What it says').fill('grand_total');
  await press(app, 'Enter');
  await expect.poll(() => app.history()[0].text).toContain('total_3998 = price * count\ngrand_total = price');
});
