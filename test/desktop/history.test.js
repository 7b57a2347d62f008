/** The history in the real app, and what the window does when a reading goes wrong. */
import { readFileSync, writeFileSync } from 'node:fs';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { prune } from '../../main/exchange/prune.ts';
import { loadSettings, updateSettings } from '../../main/exchange/settings-file.ts';
import { buildPdf, place, show } from '../documents/pdfs.js';
import { age } from '../support/bridge.js';
import { scannedPdf, textImage } from '../support/pictures.js';
import { sharedApp } from './support/app.js';
import { doubtfulImage, LOCKED } from './support/tour.js';

const DAY_MS = 86_400_000;

const useApp = sharedApp(afterAll, { settings: { firstRunDone: false } });

const textsOf = ({ page }, selector) => page.locator(selector).allInnerTexts();
const notePdf = (text, options) => buildPdf([show(text, 72, 700)], options);
const readingsOf = (app, name) => app.history().filter((result) => result.name === name);

function backdate({ home }, { id }, days) {
  const path = home.paths.resultFile(id, 'json');
  const finishedAt = new Date(Date.now() - days * DAY_MS).toISOString();
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), finishedAt }));
  age(path, days);
}

test('the welcome tells of dropping files, and goes after the first reading, which is named by what it shows', async (context) => {
  const app = await useApp(context);
  await app.page.locator('.welcome').getByText('drop images and PDFs').waitFor();
  await app.screen.copyImage(await textImage(['Quarterly planning notes', '', '12:30'], { size: 30 }));
  await app.pressHotkey();
  await app.page.getByText('Drop images or PDFs here').waitFor();
  await expect.poll(() => textsOf(app, '.entry-name')).toEqual(['Quarterly planning notes']);
  await app.home.cli(['delete', app.history()[0].id]);
});

test('entries are grouped by day, and one that is renamed and pinned outlasts pruning', async (context) => {
  const app = await useApp(context);
  const results = [];
  for (const name of ['kept', 'pruned', 'recent'])
    results.push(await app.home.look(app.home.write(`${name}.pdf`, notePdf(`A ${name} note`))));
  backdate(app, results[0], 9);
  backdate(app, results[1], 5);
  const dayOf = (days) => expect.stringContaining(String(new Date(Date.now() - days * DAY_MS).getDate()));
  await expect
    .poll(() => textsOf(app, '.day'))
    .toEqual([expect.stringMatching(/^Today|Yesterday$/), dayOf(5), dayOf(9)]);

  await app.openEntry('kept.pdf');
  await app.button('Rename').press('Enter');
  await app.page.getByLabel('Name in the history').fill('Lease, signed');
  await app.page.keyboard.press('Enter');
  await app.page.getByRole('heading', { name: 'Lease, signed' }).waitFor();
  await app.page.keyboard.press('Tab');
  await app.page.keyboard.press('Enter');
  await expect.poll(() => textsOf(app, '.entry-name')).toEqual(['Lease, signed', 'recent.pdf', 'pruned.pdf']);
  expect((await textsOf(app, '.day'))[0]).toBe('Pinned');

  const pruneTo = (historyDays) => prune(app.home.paths, { ...loadSettings(app.home.paths).settings, historyDays });
  await pruneTo(2);
  await expect.poll(() => textsOf(app, '.entry-name')).toEqual(['Lease, signed', 'recent.pdf']);
  await app.page.getByLabel('Search the history').fill('lease');
  await expect.poll(() => textsOf(app, '.entry-name')).toEqual(['Lease, signed']);
  await app.page.getByLabel('Search the history').fill('');
  await app.page.getByRole('button', { name: /^Pin/, pressed: true }).press('Enter');
  await expect.poll(() => textsOf(app, '.entry-name')).toEqual(['recent.pdf', 'Lease, signed']);
  await pruneTo(2);
  expect(app.home.filesContaining('Lease')).toEqual([]);
});

test('files that fail are shown, whatever the search box holds', async (context) => {
  const app = await useApp(context);
  await app.page.getByLabel('Search the history').fill('walrus');
  await app.page.getByText('Nothing matches.').waitFor();
  await app.drop(app.home.write('one.png', 'not a picture'), app.home.write('two.png', 'nor is this'));
  await expect
    .poll(() => textsOf(app, '.entry:has(.failed) .entry-name').then((names) => names.sort()))
    .toEqual(['one.png', 'two.png']);
});

test('pages belong to one reading, and a failure over them can be retried', async (context) => {
  const app = await useApp(context);
  await app.button('New reading').click();
  await app.page.getByLabel('Pages').fill('2');
  await app.drop(app.home.write('short.pdf', notePdf('The only page')));
  await app.button('Read all of it').press('Enter');
  expect(await app.page.locator('.text').innerText()).toBe('The only page');
  expect(readingsOf(app, 'short.pdf')).toMatchObject([{ status: 'done' }]);
  await app.button('New reading').click();
  await app.drop(app.home.write('next.pdf', notePdf('Another page')));
  expect(await app.page.locator('.text').innerText()).toBe('Another page');
});

test('a locked PDF asks once while it is open, and no try leaves a failed reading', async (context) => {
  const app = await useApp(context);
  const atDepth = (name) => app.page.getByRole('button', { name, exact: true, pressed: true }).waitFor();
  const unlock = async (password) => {
    await app.page.getByLabel('Password', { exact: true }).fill(password);
    await app.page.keyboard.press('Enter');
  };
  await app.drop(app.home.write('locked.pdf', notePdf('Salaries: 4,210.00', { saveOptions: LOCKED })));
  await unlock('opensesame');
  await app.button('Key data').click();
  await atDepth('Key data');

  await app.button('New reading').click();
  await app.openEntry('locked.pdf');
  await app.button('Summary').click();
  await unlock('guess');
  await app.page.getByText('That password did not open it.').waitFor();
  expect(readingsOf(app, 'locked.pdf').map(({ status }) => status)).toEqual(['done', 'done']);
  await unlock('opensesame');
  await atDepth('Summary');
  expect(readingsOf(app, 'locked.pdf').map(({ status }) => status)).toEqual(['done', 'done', 'done']);
  expect(app.home.filesContaining('opensesame')).toEqual([]);
});

test('a file that waits says so, and a cancelled one is no failure', async (context) => {
  const app = await useApp(context);
  await app.button('New reading').click();
  const bridge = await app.home.pid();
  process.kill(bridge, 'SIGSTOP');
  try {
    await app.drop(
      app.home.write('first.pdf', notePdf('First')),
      app.home.write('second.pdf', await scannedPdf([['Second']])),
    );
    await expect.poll(() => textsOf(app, '.job .quiet')).toEqual(['Reading…', 'Waiting its turn…']);
    await app.button('Cancel second.pdf').click();
    await app.page.getByText('Cancelling…').waitFor();
  } finally {
    process.kill(bridge, 'SIGCONT');
  }
  await expect
    .poll(() => textsOf(app, '.entry:has-text("second.pdf") b'))
    .toEqual([expect.stringMatching(/^Cancelled/)]);
  await app.openEntry('second.pdf');
  await app.button('Try again').waitFor();
  expect(await app.page.locator('main .fault, .entry[aria-current=true] .failed').count()).toBe(0);
});

test('a double click makes one reading', async (context) => {
  const app = await useApp(context);
  await app.button('New reading').click();
  await app.screen.copyImage(await textImage('Clicked twice', { size: 30 }));
  await app.button('Paste').dblclick();
  expect(await app.page.locator('.text').innerText()).toBe('Clicked twice');
  expect(readingsOf(app, 'clipboard.png')).toMatchObject([{ status: 'done' }]);
});

test('the doubts are stepped through across pages, and a page that is loading says so', async (context) => {
  const app = await useApp(context);
  const blurred = await sharp(await doubtfulImage())
    .removeAlpha()
    .png()
    .toBuffer();
  const scan = { content: place(0, 0, 108, 142.56), picture: blurred, box: [0, 0, 108, 142.56] };
  await app.home.look(app.home.write('mixed.pdf', buildPdf([show('A typed cover', 72, 700), scan])));
  await app.openEntry('mixed.pdf');
  const bridge = await app.home.pid();
  process.kill(bridge, 'SIGSTOP');
  try {
    await app.button('Next doubtful word').press('Enter');
    await app.page.getByText('Page 2 of 2').waitFor();
    await app.page.getByText('Loading the page…').waitFor();
  } finally {
    process.kill(bridge, 'SIGCONT');
  }
  await app.page.getByText('Loading the page…').waitFor({ state: 'detached' });
  expect(await app.page.locator('.doubt.pointed').count()).toBe(2);
});

test('warnings are folded into one line, and in Chinese they and the errors have no English', async (context) => {
  const app = await useApp(context);
  const hidden = show('Visible words', 72, 700) + show('Words that nobody can see at all', 72, 600, { setup: '3 Tr' });
  const file = app.home.write('注意.pdf', buildPdf([hidden]));
  await app.home.look(file, '--depth', 'extract');
  await app.home.look(app.home.write('一页.pdf', notePdf('One')), '--pages', '7');
  updateSettings(app.home.paths, () => ({ language: 'zh-CN' }));
  await app.page.getByText('新建识别').waitFor();
  await app.openEntry('注意.pdf');
  expect((await app.page.locator('.notices').boundingBox()).height).toBeLessThan(40);
  await app.page.locator('.notices summary').press('Enter');
  const warnings = await textsOf(app, '.notices .problem');
  expect(warnings).toHaveLength(2);
  expect(warnings.join()).not.toMatch(/[a-z]/i);
  expect(app.history()[1].warnings[0]).toMatch(/^The file holds invisible text/);

  await app.openEntry('一页.pdf');
  expect(await app.page.locator('.card').innerText()).toMatch(/^没有第 7 页，文件只有 1 页。[^a-z]*$/i);
  await app.screen.copy('text');
  expect(await app.notificationAfter(() => app.pressHotkey())).toMatch(/^剪贴板中没有图片。\n/);
});
