import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { updateSettings } from '../../main/exchange/settings-file.ts';
import { startAnthropicMock } from '../support/anthropic-mock.js';
import { textImage } from '../support/pictures.js';
import { sharedApp } from './support/app.js';
import { prepareTour, tour } from './support/tour.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

const useApp = sharedApp(afterAll, { before: prepareTour });

async function inSettings(context) {
  const app = await useApp(context);
  updateSettings(app.home.paths, () => ({ language: 'en' }));
  await app.button('New reading').click();
  await app.page.keyboard.press('Control+,');
  await app.page.getByRole('heading', { name: 'Settings' }).waitFor();
  return app;
}

const confirm = ({ page }, name) => page.getByRole('dialog').getByRole('button', { name }).click();

test.for([
  ['en', 'light'],
  ['zh-CN', 'dark'],
])('an accessibility scan of every screen in %s, %s, finds nothing serious', async ([language, theme], context) => {
  const app = await useApp(context);
  await app.page.evaluate(AXE);
  const found = [];
  await tour(app, { language, theme }, async (screen) => {
    const { violations } = await app.page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
    const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
    found.push(...serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${screen}: ${id}: ${html}`)));
  });
  expect(found).toEqual([]);
  expect(await app.page.getAttribute('html', 'lang')).toBe(language);
});

test('a change from the command line shows in the window at once, and the reverse', async (context) => {
  const app = await inSettings(context);
  await app.config('mode', 'paused');
  await app.page.getByRole('radio', { name: 'Paused', checked: true }).waitFor();
  await app.page.getByLabel('Keep the history for').selectOption('7');
  await expect.poll(() => app.config('historyDays')).toBe('7');
});

test('a recorded hotkey takes the place of the old one', async (context) => {
  const app = await inSettings(context);
  const row = app.page.getByRole('group', { name: 'Hotkey', exact: true });
  await row.getByRole('button', { name: 'Change' }).click();
  await app.button('Press the new keys…').press('Control+Alt+KeyJ');
  await expect.poll(() => row.locator('kbd').allInnerTexts()).toEqual(['Ctrl', 'Alt', 'J']);
  expect(app.storedSettings().hotkey).toBe('CommandOrControl+Alt+J');
  const isHeld = (keys) =>
    app.electron.evaluate(({ globalShortcut }, accelerator) => globalShortcut.isRegistered(accelerator), keys);
  await expect.poll(() => isHeld('Control+Alt+J')).toBe(true);
  expect(await isHeld('Control+Shift+9')).toBe(false);
  await app.screen.copyImage(await textImage('With the new keys'));
  await app.notificationAfter(() => app.pressHotkey('ctrl+alt+j'));
  expect(await app.screen.pasteText()).toContain('With the new keys');
});

test('an added engine shows as local, fails the sight test if it is blind, and can be removed', async (context) => {
  const app = await inSettings(context);
  const model = await startAnthropicMock(() => 'A <b>cat</b> on a sofa.');
  context.onTestFinished(() => model.close());
  await app.button('Add a vision engine').click();
  await app.page.getByRole('radio', { name: 'Anthropic' }).check();
  for (const [label, value] of [
    ['Name', 'blind'],
    ['Model', 'text-only'],
    ['Address', model.url],
  ]) {
    await app.page.getByLabel(label, { exact: true }).fill(value);
  }
  await app.button('Add').click();
  const engine = app.page.getByRole('group', { name: 'blind' });
  expect(await engine.locator('.badge').innerText()).toBe('Local');
  await engine.getByRole('button', { name: 'Test sight' }).click();
  await engine.getByText(/failed the sight test.*A <b>cat<\/b>/).waitFor();

  await engine.getByRole('button', { name: 'Remove' }).click();
  await confirm(app, 'Remove');
  await engine.waitFor({ state: 'detached' });
  expect(app.storedSettings().engines).not.toHaveProperty('blind');
});

test('a remote engine cannot be tested or chosen until it is allowed', async (context) => {
  const app = await inSettings(context);
  const engine = app.page.getByRole('group', { name: 'hosted' });
  const areBarred = () =>
    Promise.all([
      engine.getByRole('button', { name: 'Test sight' }).isDisabled(),
      app.page
        .getByLabel('Full text by')
        .locator('option', { hasText: 'hosted' })
        .evaluate(({ disabled }) => disabled),
    ]);
  expect(await engine.locator('.badge').innerText()).toBe('Remote');
  expect(await areBarred()).toEqual([true, true]);
  await engine.getByRole('switch').click();
  await expect.poll(areBarred).toEqual([false, false]);
  await engine.getByRole('switch').click();
  await expect.poll(areBarred).toEqual([true, true]);
});

test('one click installs into an agent, and one takes that out again', async (context) => {
  const app = await inSettings(context);
  const config = join(app.home.folder, '.codex', 'config.toml');
  const isInstalled = () => existsSync(config) && readFileSync(config, 'utf8').includes('sightbridge');
  await app.button('Install: Codex').click();
  await expect.poll(isInstalled).toBe(true);
  await app.button('Uninstall: Codex').click();
  await expect.poll(isInstalled).toBe(false);
});

test('launch at login writes an autostart entry, and removes it', async (context) => {
  const app = await inSettings(context);
  const entry = join(app.home.folder, '.config', 'autostart', 'app.sightbridge.Sightbridge.desktop');
  await app.page.getByRole('switch', { name: 'Launch at login' }).click();
  await expect.poll(() => existsSync(entry) && readFileSync(entry, 'utf8')).toMatch(/^Exec=.*"--hidden"$/m);
  await app.page.getByRole('switch', { name: 'Launch at login', checked: true }).click();
  await expect.poll(() => existsSync(entry)).toBe(false);
});

test('clearing the history leaves no result, source or cached text', async (context) => {
  const app = await inSettings(context);
  await app.button('Delete all…').click();
  await confirm(app, 'Delete all');
  await app.page.getByText('What you read appears here.').waitFor();
  expect([...app.filesIn('results'), ...app.filesIn('sources')]).toEqual([]);
  expect(app.home.filesContaining('Delivery note')).toEqual([]);
});
