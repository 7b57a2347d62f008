/** The app loses nothing of the user's, and keeps nothing that the user has deleted. */
import { chmodSync, readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../support/bridge.js';
import { textImage } from '../support/pictures.js';
import { never, startOpenAi } from '../vision/support/models.js';
import { addEngine, succeed } from '../vision/support/setup.js';
import { scratchApp } from './support/app.js';

const SLOW_OWNER_MS = 1500;

const textsOf = (app) => app.history().map(({ text }) => text);

test('depths and regions of a source are one entry, a region stays marked, and deleting the entry leaves nothing', async (context) => {
  const app = await scratchApp(context);
  const bytes = await textImage(['Top 4406', '', 'Middle 7153', '', 'Bottom 9928'], { width: 500 });
  await app.drop(app.home.write('source.png', bytes));
  for (const depth of ['Key data', 'Summary', 'Full text', 'Key data', 'Full text']) {
    await app.button(depth).click();
    await app.page.getByRole('button', { name: depth, exact: true, pressed: true }).waitFor();
  }
  await app.button('Select a region').click();
  await app.button('Read the region').click();
  await app.page.locator('.region-read').waitFor();
  await expect.poll(() => app.page.locator('.entry').count(), { timeout: 10_000 }).toBe(1);
  await expect
    .poll(() => app.page.locator('.reading span').allInnerTexts())
    .toEqual(['Full text · Region', 'Summary', 'Key data', 'Full text']);

  await app.end();
  await app.launch();
  await app.page.locator('.entry', { hasText: 'Region' }).click();
  await app.page.getByText('Only the outlined region was read').waitFor();
  expect(await app.page.locator('.region-read').getAttribute('width')).toBe('250');
  await app.button('Copy for an agent').click();
  await expect.poll(() => app.screen.pasteText()).toMatch(/Only the region 125,\d+,250,\d+ of 500/);
  await app.page.locator('.reading').last().click();
  await expect.poll(() => app.page.locator('.text').innerText()).toMatch(/Top 4406[^]*Bottom 9928/);
  expect(await app.page.locator('.region-read').count()).toBe(0);

  await app.button('Delete').click();
  await app.page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await app.page.getByText('What you read appears here.').waitFor();
  expect([app.home.filesContaining(bytes), app.home.filesContaining('7153')]).toEqual([[], []]);
  expect(['sources', 'results', 'cache'].flatMap((folder) => readdirSync(app.home.paths[folder]))).toEqual([]);
});

test('automatic: an image that is handed over slowly is read, whatever is copied meanwhile', async (context) => {
  const app = await scratchApp(context, { hidden: true, settings: { mode: 'automatic' } });
  const copySlowly = async (text) => {
    const asked = await app.screen.copySlowly(await textImage(text), SLOW_OWNER_MS);
    await until(() => asked.includes('image/png'));
  };
  await copySlowly('Slow 1');
  await app.screen.copy('some text');
  await expect.poll(() => textsOf(app), { timeout: 30_000 }).toEqual(['Slow 1']);
  for (const text of ['Quick 2', 'Quick 3', 'Quick 4']) await copySlowly(text);
  await app.screen.copy('more text');
  await expect.poll(() => textsOf(app).sort()).toEqual(['Quick 2', 'Quick 3', 'Quick 4', 'Slow 1']);
  expect([await app.screen.pasteText(), await app.notifications()]).toEqual(['more text', []]);
});

test('automatic: an image that could not be fetched is reported', async (context) => {
  const app = await scratchApp(context, { hidden: true, settings: { mode: 'automatic' } });
  await app.screen.copySlowly(undefined, 0);
  await expect
    .poll(() => app.notifications(), { timeout: 30_000 })
    .toEqual([expect.stringContaining('A copied image was not read')]);
});

test('cancelling what the hotkey or --copy asked for leaves the clipboard alone', async (context) => {
  const app = await scratchApp(context);
  const model = await startOpenAi(context, never);
  await succeed(app.home, 'engine', 'use', await addEngine(app.home, model), '--ocr');
  const image = await textImage('Keep me 5083');
  await app.screen.copyImage(image);
  const cancelCall = async (count) => {
    await until(() => model.calls.length === count);
    await app.button('Cancel clipboard.png').click();
  };
  await app.pressHotkey();
  expect(await app.notificationAfter(() => cancelCall(1))).toBe(
    'The reading was cancelled\nThe clipboard was left as it was.',
  );
  await Promise.all([app.home.cli(['look', '--clipboard', '--copy'], { env: app.screen.env }), cancelCall(2)]);
  await sleep(300);
  expect(await app.screen.paste('image/png')).toEqual(image);
});

test('with no file manager, it says so and names the folder', async (context) => {
  const app = await scratchApp(context, {
    hidden: true,
    before: ({ home }) => {
      // What xdg-open answers where it finds nothing to open a folder with.
      const opener = home.write('bin/xdg-open', '#!/bin/sh\nexit 3\n');
      chmodSync(opener, 0o755);
      home.env.PATH = `${dirname(opener)}:${home.env.PATH}`;
    },
  });
  expect(await app.notificationAfter(() => app.clickMenu('folder'))).toContain(
    `No file manager could be found to open ${app.home.paths.results}`,
  );
});
