import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { updateSettings } from '../../main/exchange/settings-file.ts';
import { ROOT } from '../support/needs.js';
import { textImage } from '../support/pictures.js';
import { desktopEnv, ELECTRON, scratchApp, sharedApp, TestApp } from './support/app.js';
import { clickInTrayMenu, startPanel } from './support/panel.js';

const useApp = sharedApp(afterAll, { hidden: true, programs: ['trayer'], before: ({ screen }) => startPanel(screen) });

test('a depth clicked in the real tray menu holds for the next request, the command line and the next start', async (context) => {
  const app = await useApp(context);
  await clickInTrayMenu(app, 'depth-extract');
  await expect.poll(() => app.storedSettings().depth).toBe('extract');
  expect(await app.config('depth')).toBe('extract');
  expect(statSync(app.home.paths.settingsFile).mode & 0o777).toBe(0o600);

  await app.screen.copyImage(await textImage('Total: 1,204.50 on 2031-05-03'));
  await app.notificationAfter(() => app.pressHotkey());
  expect(app.history()[0].depth).toBe('extract');

  await app.end();
  await app.launch({ hidden: true });
  expect(await app.menuItem('depth-extract')).toMatchObject({ checked: true });
  expect(await app.menuItem('depth-ocr')).toMatchObject({ checked: false });
});

test('the menu offers the engines that may be used, and the recent results', async (context) => {
  const app = await useApp(context);
  const local = { kind: 'openai', model: 'm', url: 'http://127.0.0.1:1/v1' };
  updateSettings(app.home.paths, () => ({
    depth: 'ocr',
    engines: { local, hosted: { kind: 'anthropic', model: 'm' } },
  }));
  await app.clickMenu('engine-local');
  expect(await app.menuItem('engine-hosted')).toMatchObject({
    label: 'hosted (Remote, not allowed yet)',
    enabled: false,
  });
  expect(app.storedSettings().engine).toBe('local');
  await app.clickMenu('engine-builtin');

  const { id } = await app.home.look(app.home.write('note.png', await textImage('Salt and pepper')));
  await app.clickMenu(`copy-${id}`);
  await expect.poll(() => app.screen.pasteText()).toContain('Salt and pepper');
});

test('the app restarts a killed bridge, but shows a stopped one as down until it is asked to start it', async (context) => {
  const app = await useApp(context);
  await expect.poll(() => app.home.pid()).toBeTruthy();
  const killed = await app.home.pid();
  process.kill(killed, 'SIGKILL');
  await expect.poll(async () => (await app.home.pid()) ?? killed).not.toBe(killed);

  await app.home.cli(['stop']);
  await expect
    .poll(async () => [await app.icon(), await app.menuItem('start-bridge')])
    .toEqual(['tray-down', expect.anything()]);
  await app.clickMenu('start-bridge');
  await expect.poll(() => app.icon()).toBe('tray-idle');
});

test('a second start opens the window of the first, and closing that leaves the app running', async (context) => {
  const app = await useApp(context);
  const second = spawn(ELECTRON, [ROOT, '--no-sandbox'], {
    env: desktopEnv(app.screen, app.home),
    stdio: 'ignore',
    timeout: 60_000,
  });
  expect(await once(second, 'exit')).toEqual([0, null]);
  const page = await app.electron.firstWindow();
  await page.getByText('Drop images or PDFs here').waitFor();
  await page.close();

  const reopened = app.electron.waitForEvent('window');
  await app.clickMenu('settings');
  await (await reopened).getByRole('heading', { name: 'Settings' }).waitFor();
  await (await reopened).close();
});

test('another home gets its own app, which says that the hotkey is taken and what to bind', async (context) => {
  const app = await useApp(context);
  const other = await TestApp.start({
    hidden: true,
    env: { DISPLAY: app.screen.env.DISPLAY, XDG_CONFIG_HOME: `${app.home.folder}/.config` },
  });
  context.onTestFinished(() => other.dispose());
  expect(await other.notifications()).toEqual([
    expect.stringMatching(/Ctrl\+Shift\+9 is taken[^]*sightbridge look --clipboard --copy/),
  ]);
  expect((await other.menuItem('news')).label).toContain('is taken');
});

test('in a Wayland session, where a hotkey can be refused in silence, the first run names the command to bind', async (context) => {
  const app = await scratchApp(context, { settings: { firstRunDone: false }, env: { XDG_SESSION_TYPE: 'wayland' } });
  expect(await app.page.locator('.welcome code').innerText()).toBe('sightbridge look --clipboard --copy');
});

test('when the app is killed, its request is still answered, and it starts again clean', async (context) => {
  const app = await useApp(context);
  const bridge = await app.home.pid();
  await app.screen.copyImage(await textImage('Asked just before the end'));
  await app.untilReadAhead();
  process.kill(bridge, 'SIGSTOP');
  try {
    await app.pressHotkey();
    await expect.poll(() => app.icon()).toBe('tray-working');
    await app.end('SIGKILL');
  } finally {
    process.kill(bridge, 'SIGCONT');
  }
  await expect.poll(() => app.history()[0].text).toBe('Asked just before the end');
  expect(await app.screen.formats()).toContain('image/png');

  await app.launch({ hidden: true });
  expect(app.filesIn('scratch')).toEqual([]);
  expect(await app.notificationAfter(() => app.pressHotkey())).toContain('The text is on the clipboard');
  expect(await app.home.pid()).toBe(bridge);
});

test('a damaged settings file is reported and never overwritten, and the app works meanwhile', async (context) => {
  const damaged = '{ "depth": "summary", "engines": ';
  const app = await scratchApp(context, { before: ({ home }) => writeFileSync(home.paths.settingsFile, damaged) });
  expect(await app.notifications()).toEqual([expect.stringContaining('is damaged')]);
  await app.page.getByRole('alert').getByText('is damaged').waitFor();
  expect(await app.notificationAfter(() => app.clickMenu('depth-detailed'))).toContain('is damaged');
  await expect.poll(() => app.menuItem('depth-ocr')).toMatchObject({ checked: true });
  await app.screen.copyImage(await textImage('Still at work'));
  await app.notificationAfter(() => app.pressHotkey());
  expect(await app.screen.pasteText()).toContain('Still at work');
  expect(readFileSync(app.home.paths.settingsFile, 'utf8')).toBe(damaged);

  writeFileSync(app.home.paths.settingsFile, '\ufeff{ "depth": "summary", "mine": 1 }');
  await app.page.getByText('is damaged').waitFor({ state: 'detached' });
  await app.clickMenu('mode-paused');
  expect(app.storedSettings()).toEqual({ version: 1, depth: 'summary', mine: 1, mode: 'paused' });
  expect(statSync(app.home.paths.settingsFile).mode & 0o777).toBe(0o600);
});
