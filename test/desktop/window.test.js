import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { boxedListing } from '../findings/listing.js';
import { scannedPdf, textImage } from '../support/pictures.js';
import { sharedApp } from './support/app.js';
import { doubtfulImage, LOCKED } from './support/tour.js';

const MANY_PAGES = 300;

const useApp = sharedApp(afterAll, { settings: { firstRunDone: false } });

async function atHome(context) {
  const app = await useApp(context);
  await app.button('New reading').click();
  return app;
}

const shownText = ({ page }) => page.locator('.text').innerText();
const entryNames = ({ page }) => page.locator('.entry .entry-name').allInnerTexts();
const isDrawn = (image) => image.evaluate(({ naturalWidth }) => naturalWidth > 0);

async function dropAndRead(app, name, bytes) {
  await app.drop(app.home.write(name, await bytes));
  await app.page.locator('.result').getByRole('heading', { name, exact: true }).waitFor();
}

async function longScan({ home }) {
  return home.write(
    'long.pdf',
    await scannedPdf(Array.from({ length: MANY_PAGES }, (_, index) => [`This is sheet number ${index + 1}`])),
  );
}

test('the first run teaches the hotkey and reads the sample, which can be copied both ways', async (context) => {
  const app = await useApp(context);
  await expect.poll(() => app.page.locator('.welcome kbd').allInnerTexts()).toEqual(['Ctrl', 'Shift', '9']);
  await app.button('Try the sample').click();
  expect(await shownText(app)).toContain('src/orders/checkout.ts:207:11');
  await expect.poll(() => isDrawn(app.page.locator('.sheet img'))).toBe(true);
  await expect.poll(() => isDrawn(app.page.locator('.thumbnail img'))).toBe(true);
  expect(app.storedSettings().firstRunDone).toBe(true);

  await app.button('Copy for an agent').click();
  await expect.poll(() => app.screen.pasteText()).toMatch(/^<external_content source="sample.png"/);
  await app.button('Copy plain text').click();
  await expect.poll(() => app.screen.pasteText()).toBe(app.history()[0].text);
});

test('Save offers the formats that suit a result, and writes the file that the dialog names', async (context) => {
  const app = await atHome(context);
  await dropAndRead(app, 'note.png', textImage('Payment is due'));
  const filePath = `${app.home.folder}/note`;
  await app.electron.evaluate(({ dialog }, chosen) => void (dialog.showSaveDialog = async () => chosen), { filePath });
  await app.page.getByRole('button', { name: 'Save', exact: true }).click();
  expect(await app.page.locator('.save-formats .hint').allInnerTexts()).toEqual(['.txt', '.md', '.json', '.pdf']);
  await app.page.getByRole('button', { name: 'Searchable PDF' }).click();
  await app.page.locator('dialog.save').waitFor({ state: 'hidden' });
  expect(readFileSync(`${filePath}.pdf`, 'latin1')).toMatch(/^%PDF/);
  expect(app.history().map(({ kind }) => kind)).not.toContain('save');
});

test('a drawn box is outlined on the picture and listed, and choosing it points it out', async (context) => {
  const app = await atHome(context);
  await dropAndRead(app, 'boxed.png', boxedListing());
  await app.page.getByRole('button', { name: 'Drawn box freight' }).click();
  await expect.poll(() => app.page.locator('.sheet rect.finding.pointed').count()).toBe(1);
});

test('a dropped scanned PDF is read at the pages asked for, and shown page by page', async (context) => {
  const app = await atHome(context);
  await app.page.getByLabel('Pages').fill('2-3');
  await dropAndRead(app, '扫描件.pdf', scannedPdf([['The cover'], ['Invoice 20931'], ['合同金额']]));
  expect(await shownText(app)).toBe('Invoice 20931');
  await app.button('Next page').click();
  await app.page.getByText('Page 3 of 3').waitFor();
  expect(await shownText(app)).toBe('合同金额');
  expect(app.history()[0].pages.map(({ number, method }) => [number, method])).toEqual([
    [2, 'ocr'],
    [3, 'ocr'],
  ]);
  await app.button('New reading').click();
  expect(await app.page.getByLabel('Pages').inputValue()).toBe('');
});

test('several files are opened at the chosen depth and focus, and each bad one says what is wrong', async (context) => {
  const app = await atHome(context);
  const filePaths = [
    app.home.write('bill.png', await textImage(['Total: 1,204.50', 'Due on 2031-05-03'])),
    app.home.write('cut.png', (await textImage('Cut short')).subarray(0, 90)),
    `${app.home.folder}/missing.png`,
  ];
  // The system's file chooser is not part of the page.
  await app.electron.evaluate(({ dialog }, chosen) => void (dialog.showOpenDialog = async () => chosen), { filePaths });
  await app.page.getByRole('radio', { name: 'Key data' }).check();
  await app.page.getByLabel('Focus').fill('amounts');
  await app.button('Open files…').click();
  expect(await shownText(app)).toContain('1,204.50');
  expect(app.history().find(({ name }) => name === 'bill.png')).toMatchObject({ depth: 'extract', focus: 'amounts' });
  await app.page.locator('.toasts').getByText('missing.png" does not exist').waitFor();
  await app.button('Dismiss').click();
  await app.page.locator('.entry', { hasText: 'cut.png' }).click();
  await app.page.getByRole('heading', { name: /damaged|corrupt|truncated/ }).waitFor();
  await app.button('New reading').click();
  await app.page.getByRole('radio', { name: 'Full text' }).check();
  expect(await app.page.getByLabel('Focus').inputValue()).toBe('');
});

test('a pasted image is read, then a dragged region of it, then that at another depth', async (context) => {
  const app = await atHome(context);
  await app.screen.copyImage(await textImage(['Above the fold', '', '', 'Paid 75.20 on 2031-06-01']));
  await app.page.keyboard.press('Control+v');
  expect(await shownText(app)).toMatch(/^Above the fold\s+Paid 75.20/);

  await app.button('Select a region').click();
  const { x, y, width, height } = await app.page.locator('.region-picker').boundingBox();
  await app.page.mouse.move(x + 2, y + height / 2);
  await app.page.mouse.down();
  await app.page.mouse.move(x + width - 2, y + height - 2, { steps: 3 });
  await app.page.mouse.up();
  await app.button('Read the region').click();
  await expect.poll(() => shownText(app)).toBe('Paid 75.20 on 2031-06-01');

  await app.button('Summary').click();
  await expect.poll(() => app.history()[0].depth).toBe('summary');
  expect(app.history()[0].text).toContain('75.20');
  expect(app.history()[0].text).not.toContain('Above');
});

test('doubtful words are marked on the source and in the text, and can be checked by keyboard', async (context) => {
  const app = await atHome(context);
  await dropAndRead(app, 'blurred.png', doubtfulImage());
  const doubts = app
    .history()[0]
    .pages[0].lines.flatMap(({ doubtful }) => doubtful)
    .map(({ text }) => text);
  expect(doubts).not.toEqual([]);
  await expect.poll(() => app.page.locator('.text mark').allInnerTexts()).toEqual(doubts);
  expect(await app.page.locator('.sheet .doubt').count()).toBe(doubts.length);
  await app.button('Next doubtful word').press('Enter');
  expect(await app.page.locator('.loupe code').innerText()).toBe(doubts[0]);
  expect(await app.page.locator('.doubt.pointed').count()).toBe(2);
});

test('a long scan shows its progress, and cancelling keeps the finished pages', async (context) => {
  const app = await atHome(context);
  await app.drop(await longScan(app));
  await app.page
    .locator('main')
    .getByText(new RegExp(`^[1-9]\\d* of ${MANY_PAGES} pages`))
    .waitFor();
  await app.button('Cancel').click();
  expect(await shownText(app)).toBe('This is sheet number 1');
  expect(app.history()[0]).toMatchObject({ status: 'partial', error: { code: 'cancelled' } });
});

test('a reading that an agent started shows in the tray and the window, and can be cancelled there', async (context) => {
  const app = await atHome(context);
  const looking = app.home.look(await longScan(app), '--no-cache');
  await expect.poll(() => app.icon()).toBe('tray-working');
  await app.button('Cancel long.pdf').click();
  expect((await looking).error.code).toBe('cancelled');
  await expect.poll(() => app.icon()).toBe('tray-idle');
});

test('a locked PDF asks for its password, and keeps neither that nor the failed tries', async (context) => {
  const app = await atHome(context);
  await dropAndRead(app, 'locked.pdf', scannedPdf([['Salaries for May']], { saveOptions: LOCKED }));
  await app.page.getByLabel('Password').fill('guess');
  await app.button('Unlock and read').click();
  await app.page.getByText('That password did not open it.').waitFor();
  await app.page.getByLabel('Password').fill('opensesame');
  await app.page.keyboard.press('Enter');
  expect(await shownText(app)).toBe('Salaries for May');
  expect(app.history().filter(({ name }) => name === 'locked.pdf')).toHaveLength(1);
  expect(app.home.filesContaining('opensesame')).toEqual([]);
});

test('HTML in a file name or in read text stays text', async (context) => {
  const app = await atHome(context);
  const name = '<img src=x onerror=alert(1)><b>.ipynb';
  const markup = [
    '<script>document.title = "run"</script>\n',
    '\n',
    '| <i>a</i> | b |\n',
    '| --- | --- |\n',
    '| <img src=x> | <u>c</u> |',
  ];
  await dropAndRead(
    app,
    name,
    JSON.stringify({ nbformat: 4, metadata: {}, cells: [{ cell_type: 'markdown', metadata: {}, source: markup }] }),
  );
  expect(await shownText(app)).toContain(markup[0]);
  expect(await app.page.locator('.text :is(th, td)').allInnerTexts()).toEqual([
    '<i>a</i>',
    'b',
    '<img src=x>',
    '<u>c</u>',
  ]);
  await expect.poll(() => entryNames(app)).toContain(name);
  await dropAndRead(app, 'tags.png', textImage('<u>Hello</u>', { font: 'Courier' }));
  expect(await shownText(app)).toBe('<u>Hello</u>');
  expect(await app.page.locator('body :is(script, i, u, img[src=x])').count()).toBe(0);
});

test('the page has no Node, runs no inline script, and its calls are checked', async (context) => {
  const { page } = await atHome(context);
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
  await expect(page.addScriptTag({ content: 'window.ran = true' })).rejects.toThrow(/Content Security Policy/);
  const codes = await page.evaluate(async ({ calls } = window.sightbridge) => {
    const replies = await Promise.all([
      calls.getResult({ id: '../settings', page: 0, characters: 0 }),
      calls.changeSettings({ weightsFolder: 'x' }),
      calls.changeSettings({ depth: 'deep' }),
    ]);
    return replies.map(({ failure }) => failure?.code);
  });
  expect(codes).toEqual(['bad_call', 'bad_call', 'bad_setting']);
});

test('the window zooms by keyboard', async (context) => {
  const { electron } = await atHome(context);
  const press = (keyCode) =>
    electron.evaluate(({ webContents }, key) => {
      webContents.getAllWebContents()[0].sendInputEvent({ type: 'keyDown', keyCode: key, modifiers: ['control'] });
    }, keyCode);
  const level = () => electron.evaluate(({ webContents }) => webContents.getAllWebContents()[0].zoomLevel);
  await press('=');
  await expect.poll(level).toBe(0.5);
  await press('0');
  await expect.poll(level).toBe(0);
});

test('the history is searched and walked by keyboard, and a deleted result leaves nothing', async (context) => {
  const app = await atHome(context);
  const older = await app.home.look(app.home.write('north.png', await textImage('Walrus in the north')));
  await app.home.look(app.home.write('south.png', await textImage('Walrus in the south')));
  await app.page.keyboard.press('Control+f');
  await app.page.keyboard.type('walrus');
  await expect.poll(() => entryNames(app)).toEqual(['south.png', 'north.png']);
  await app.page.keyboard.press('Tab');
  await app.page.keyboard.press('ArrowDown');
  await expect.poll(() => shownText(app)).toBe('Walrus in the north');

  await app.button('Delete').click();
  await app.page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect.poll(() => entryNames(app)).toEqual(['south.png']);
  expect(existsSync(dirname(older.source))).toBe(false);
  expect(app.home.filesContaining('in the north')).toEqual([]);
});
