import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, test } from 'vitest';
import { updateSettings } from '../../main/exchange/settings-file.ts';
import { startAnthropicMock } from '../support/anthropic-mock.js';
import { textImage } from '../support/pictures.js';
import { sharedApp } from './support/app.js';
import { largePhoto, noise4k } from './support/large-images.js';

/** Longer than any polling interval that a watcher might have. */
const QUIET_MS = 2500;

const useApp = sharedApp(afterAll, {
  hidden: true,
  settings: { mode: 'automatic', clipboardFormat: 'plain' },
  before: async (app) => {
    app.askedAtLaunch = await app.screen.copyFormats({ 'image/png': await textImage('There at launch') });
  },
});

async function appInMode(context, mode, automaticReplacesClipboard = false) {
  const app = await useApp(context);
  await setMode(app, mode, automaticReplacesClipboard);
  return app;
}

async function setMode(app, mode, automaticReplacesClipboard = false) {
  updateSettings(app.home.paths, () => ({ mode, automaticReplacesClipboard }));
  await expect
    .poll(async () => [(await app.menuItem(`mode-${mode}`)).checked, (await app.menuItem('replace')).checked])
    .toEqual([true, automaticReplacesClipboard]);
}

const textsOf = (app) => app.history().map(({ text }) => text);

/** Once a later copy has its result, whatever an earlier one led to has happened too. */
async function copyAndAwait(app, text) {
  await app.screen.copyImage(await textImage(text));
  await expect.poll(() => textsOf(app)[0]).toBe(text);
}

test('automatic: each new copy is read and the clipboard kept, but not what was there at launch', async (context) => {
  const app = await appInMode(context, 'automatic');
  await copyAndAwait(app, 'The first copy');
  await copyAndAwait(app, 'The second copy');
  expect(textsOf(app)).toEqual(['The second copy', 'The first copy']);
  expect(app.askedAtLaunch).toEqual([]);
  expect(await app.screen.pasteText()).toBeUndefined();
});

test('automatic: spreadsheet cells and concealed copies are never fetched, but the hotkey reads them', async (context) => {
  const app = await appInMode(context, 'automatic');
  const image = await textImage('Cells as a picture');
  const { length } = app.history();
  for (const companion of [
    { 'x-kde-passwordManagerHint': 'secret' },
    { 'text/plain': 'a\tb', 'UTF8_STRING': 'a\tb' },
  ]) {
    const asked = await app.screen.copyFormats({ 'image/png': image, ...companion });
    await expect.poll(() => asked).toContain('TARGETS');
    await sleep(300);
    expect(asked.filter((format) => !['TARGETS', 'x-kde-passwordManagerHint'].includes(format))).toEqual([]);
  }
  expect(await app.screen.pasteText()).toBe('a\tb');
  expect(app.history()).toHaveLength(length);
  await app.notificationAfter(() => app.pressHotkey());
  expect(await app.screen.pasteText()).toBe('Cells as a picture');
});

test('automatic, replacing: the text takes the place of the image, and putting that back starts nothing', async (context) => {
  const app = await appInMode(context, 'automatic', true);
  const { length } = app.history();
  await app.notificationAfter(() => copyAndAwait(app, 'Replace me'));
  expect(await app.screen.pasteText()).toBe('Replace me');
  await app.clickMenu('restore');
  await expect.poll(() => app.screen.formats()).toContain('image/png');
  await sleep(300);
  await app.notificationAfter(() => copyAndAwait(app, 'And me'));
  expect(app.history()).toHaveLength(length + 2);
});

test('paused: it looks at nothing, and does not catch up', async (context) => {
  const app = await appInMode(context, 'paused');
  await expect.poll(() => app.icon()).toBe('tray-paused');
  const asked = await app.screen.copyFormats({ 'image/png': await textImage('Copied while paused') });
  await sleep(300);
  await setMode(app, 'automatic');
  await copyAndAwait(app, 'Copied afterwards');
  expect(asked).toEqual([]);
  expect(textsOf(app)).not.toContain('Copied while paused');
});

test('on hotkey: an image that is read ahead and never asked for reaches no model and leaves no trace', async (context) => {
  const app = await appInMode(context, 'hotkey');
  const model = await startAnthropicMock(() => 'Never asked');
  const engines = { model: { kind: 'anthropic', model: 'm', url: model.url } };
  updateSettings(app.home.paths, () => ({ engines, engine: 'model', ocrEngine: 'model', depth: 'detailed' }));
  context.onTestFinished(async () => {
    updateSettings(app.home.paths, () => ({ engine: 'builtin', ocrEngine: 'builtin', depth: 'ocr' }));
    await expect.poll(() => app.menuItem('depth-ocr')).toMatchObject({ checked: true });
    await model.close();
  });
  await expect.poll(() => app.menuItem('depth-detailed')).toMatchObject({ checked: true });
  const before = textsOf(app);
  const image = await textImage('Nobody asked for this');
  await app.screen.copyImage(image);
  await app.untilReadAhead();
  await app.screen.copy('something else');
  await expect.poll(() => app.home.filesContaining(image)).toEqual([]);
  expect(app.home.filesContaining('Nobody asked')).toEqual([]);
  expect(textsOf(app)).toEqual(before);
  expect(model.requests).toEqual([]);
});

test('on hotkey: the answer comes from the reading made ahead', async (context) => {
  const app = await appInMode(context, 'hotkey');
  await app.screen.copyImage(await textImage('Read before the press'));
  await app.untilReadAhead();
  await app.notificationAfter(() => app.pressHotkey());
  expect(app.history()[0]).toMatchObject({ text: 'Read before the press', cached: true });
});

test('a 20-megapixel photo reaches the bridge byte for byte: the app never decodes it', async (context) => {
  const app = await appInMode(context, 'automatic');
  const photo = await largePhoto('A very large photo');
  await app.screen.copy(photo, 'image/jpeg');
  await expect.poll(() => app.history()[0]?.name).toBe('clipboard.jpeg');
  expect(photo.equals(readFileSync(app.history()[0].source))).toBe(true);
  expect(textsOf(app)[0]).toBe('A very large photo');
});

test('a 4K image that stays on the clipboard is fetched once, and is gone when the app quits', async (context) => {
  const app = await appInMode(context, 'hotkey');
  const asked = await app.screen.copyFormats({ 'image/png': await noise4k() });
  await expect.poll(() => app.filesIn('scratch')).toHaveLength(1);
  await sleep(QUIET_MS);
  expect(asked).toEqual(['TARGETS', 'image/png', 'TARGETS']);
  await app.end();
  expect(app.filesIn('scratch')).toEqual([]);
});
