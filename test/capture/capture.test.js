import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { readResult } from '../../main/exchange/results.ts';
import { flatten } from '../../main/page/tree.ts';
import { desktopEnv, scratchApp, sharedApp } from '../desktop/support/app.js';
import { until } from '../support/bridge.js';
import { Desk, LINES, NUMBER, REGION, SECRET } from './desk.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const TEXT = LINES.join('\n');
const SETTINGS = { clipboardFormat: 'plain' };

const useApp = sharedApp(afterAll, {
  hidden: true,
  settings: SETTINGS,
  programs: ['xterm', 'openbox'],
  async before(app) {
    app.desk = new Desk(app.screen);
    await app.desk.openWindowManager(app.home);
    await app.desk.openTerminal();
  },
});

const latestResult = (app) => readResult(app.home.paths, app.history()[0].id);
const sizeOf = async ({ source }) => (({ width, height }) => [width, height])(await sharp(source).metadata());

/** Each file with the time of its last change, but for those that a running bridge renews, and a flag of GTK's. */
function filesOf({ root }) {
  return readdirSync(root, { recursive: true })
    .filter((name) => !/heartbeat|^(?:bridge|logs|app\/dconf)/.test(name))
    .map((name) => [name, statSync(join(root, name), { throwIfNoEntry: false })])
    .flatMap(([name, stats]) => (stats?.isFile() ? `${name} ${stats.mtimeMs}` : []));
}

async function overlayOf(app) {
  const find = () => app.electron.windows().findLast((page) => !page.isClosed() && page.url().includes('overlay'));
  await until(find);
  return find();
}

test('Escape and a right click leave the home and the clipboard as they were', async (context) => {
  const app = await useApp(context);
  await expect.poll(() => app.icon()).toBe('tray-idle');
  await app.screen.copy('my own words');
  const before = filesOf(app.home);
  await app.desk.freeze();
  await app.desk.drag(REGION, 'shift');
  await (await overlayOf(app)).getByLabel('Note').waitFor();
  await app.desk.drag(NUMBER);
  await app.screen.xdotool('key', 'Escape');
  await app.desk.untilThawed();
  await app.desk.freeze();
  await app.screen.xdotool('click', 3);
  await app.desk.untilThawed();
  expect(filesOf(app.home)).toEqual(before);
  expect([await app.screen.pasteText(), await app.notifications()]).toEqual(['my own words', []]);
  expect((await app.menuItem('capture-again')).enabled).toBe(false);
});

test('the key, a drag over a terminal and a paste give its text, and only that region is kept', async (context) => {
  const app = await useApp(context);
  await app.desk.freeze();
  expect(await app.notificationAfter(() => app.desk.drag(REGION))).toContain('The text is on the clipboard');
  expect(await app.screen.pasteText()).toBe(TEXT);
  const result = latestResult(app);
  expect(await sizeOf(result)).toEqual([456, 126]);
  expect(app.home.filesContaining(Buffer.from('\x89PNG', 'latin1'))).toEqual([result.source]);
  expect(app.home.filesContaining(SECRET)).toEqual([]);
});

test('the last region is captured again from the tray, and by Enter in the overlay', async (context) => {
  const app = await useApp(context);
  await app.screen.copy('between');
  await app.desk.untilThawed();
  await app.notificationAfter(() => app.clickMenu('capture-again'));
  expect(await app.screen.pasteText()).toBe(TEXT);
  await app.screen.copy('between');
  await app.clickMenu('capture');
  await app.desk.untilFrozen();
  await app.notificationAfter(() => app.screen.xdotool('key', 'Return'));
  expect(await app.screen.pasteText()).toBe(TEXT);
});

test('a box with a note and an arrow arrive as marks with their targets, over unharmed text', async (context) => {
  const app = await useApp(context);
  const unmarked = readFileSync(latestResult(app).source);
  await app.config('clipboardFormat', 'agent');
  await app.desk.freeze();
  await app.desk.drag(REGION, 'shift');
  const overlay = await overlayOf(app);
  await overlay.getByLabel('Note').waitFor();
  await app.desk.drag(NUMBER);
  await overlay.getByPlaceholder('A note on this mark').waitFor();
  await app.screen.xdotool('type', 'why this build');
  await overlay.locator('.note', { hasText: 'why this build' }).waitFor();
  await overlay.getByRole('radio', { name: 'Arrow' }).check();
  await app.desk.drag({ left: 640, top: 270, right: 475, bottom: 270 });
  await expect.poll(() => overlay.locator('.note').count()).toBe(2);
  await app.notificationAfter(() => app.screen.xdotool('key', 'Return'));

  const result = latestResult(app);
  expect(flatten(result.pages[0].elements).filter(({ kind }) => kind === 'mark')).toMatchObject([
    { shape: 'box', target: '4471', note: 'why this build', box: { x: 122, y: 12, width: 86, height: 36 } },
    { shape: 'arrow', target: LINES[1] },
  ]);
  expect(readFileSync(result.source)).toEqual(unmarked);
  expect(await app.screen.pasteText()).toMatch(/Build 4471 failed[^]*A red box is drawn round "4471".*why this build/);
});

test.for([
  ['en', 'light'],
  ['zh-CN', 'dark'],
])('a region is chosen by keyboard, and the scan finds nothing serious, in %s, %s', async (look, context) => {
  const app = await useApp(context);
  await app.config('theme', look[1]);
  await app.config('language', look[0]);
  await expect.poll(async () => /截屏/.test((await app.menuItem('capture')).label)).toBe(look[0] === 'zh-CN');
  const [width, height] = await sizeOf(latestResult(app));
  await app.desk.freeze();
  const overlay = await overlayOf(app);
  await overlay.evaluate(AXE);
  const found = [];
  async function scanAfter(keys, selector) {
    if (keys.length > 0) await app.screen.xdotool('key', ...keys);
    await overlay.locator(selector).waitFor();
    const { violations } = await overlay.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
    found.push(...violations.filter(({ impact }) => ['serious', 'critical'].includes(impact)));
  }
  await scanAfter([], '.region.last');
  await scanAfter(['Left', 'shift+Right', 'shift+Right', 'ctrl+shift+Down'], `.region[height="${height + 4}"]`);
  await scanAfter(['shift+Return'], '.tools');
  await scanAfter(['o', 'k'], '.tools input:not([type]):not(:placeholder-shown)');
  await app.notificationAfter(() => app.screen.xdotool('key', 'Return'));
  expect(found).toEqual([]);
  expect(await sizeOf(latestResult(app))).toEqual([width + 64, height + 4]);
  expect(latestResult(app).text).toBe(`${TEXT}\n\nok`);
});

test('the command captures beside the app, prints and copies; with Escape it fails and says so', async (context) => {
  const app = await useApp(context);
  const env = desktopEnv(app.screen, app.home);
  await app.desk.untilThawed();
  const capturing = app.home.cli(['capture', '--plain'], { env });
  await app.desk.untilFrozen();
  await app.desk.drag(REGION);
  expect(await capturing).toMatchObject({ code: 0, stdout: `${TEXT}\n` });
  expect(await app.screen.pasteText()).toBe(TEXT);

  await app.desk.untilThawed();
  const cancelled = app.home.cli(['capture', '--json'], { env });
  await app.desk.untilFrozen();
  await app.screen.xdotool('key', 'Escape');
  const { code, stdout } = await cancelled;
  expect([code, JSON.parse(stdout).error.code]).toEqual([1, 'cancelled']);
});

test('the command takes the last region with no app running, and says so where there is no screen', async (context) => {
  const app = await useApp(context);
  await app.end();
  await app.desk.untilThawed();
  await app.screen.copy('left alone');
  const env = desktopEnv(app.screen, app.home);
  const { stdout } = await app.home.cli(['capture', '--last', '--json', '--no-copy'], { env });
  expect(JSON.parse(stdout)).toMatchObject({ status: 'done', name: 'capture.png', text: TEXT });
  expect(await app.screen.pasteText()).toBe('left alone');
  expect(await app.home.cli(['capture'])).toMatchObject({ code: 1, stderr: expect.stringContaining('no screen') });
});

test('where Wayland or macOS gives no picture, the way to grant it is told', async (context) => {
  const app = await scratchApp(context, { env: { XDG_SESSION_TYPE: 'wayland' } });
  // Electron's answer to a dismissed question on Wayland, and to a missing permission on macOS.
  await app.electron.evaluate(({ desktopCapturer }) => {
    desktopCapturer.getSources = () => Promise.reject(new Error('Failed to get sources.'));
  });
  expect(await app.notificationAfter(() => app.clickMenu('capture'))).toMatch(/did not share[^]*press Share/);
  await app.button('Settings').click();
  await app.page.getByText('sightbridge capture', { exact: true }).waitFor();

  await app.electron.evaluate(({ shell, systemPreferences }) => {
    Object.defineProperty(process, 'platform', { value: 'darwin' });
    systemPreferences.getMediaAccessStatus = () => 'denied';
    shell.openExternal = async (url) => void (globalThis.opened = url);
  });
  expect(await app.notificationAfter(() => app.clickMenu('capture'))).toContain('Screen Recording');
  await app.button('Open System Settings').click();
  await expect.poll(() => app.electron.evaluate(() => globalThis.opened)).toContain('Privacy_ScreenCapture');
});

test.for([
  [2, '1600x1200'],
  [1.75, '1920x1080'],
])('at a scale factor of %d, the region has the very pixels of the screen', async ([scale, screenSize], context) => {
  const flags = [`--force-device-scale-factor=${scale}`];
  const app = await scratchApp(context, { hidden: true, settings: SETTINGS, programs: ['xterm'], screenSize, flags });
  const desk = await new Desk(app.screen, 2).openTerminal();
  await desk.freeze();
  await app.notificationAfter(() => desk.drag(REGION));
  expect(await app.screen.pasteText()).toBe(TEXT);
  await desk.untilThawed();
  const { data, info } = await sharp(latestResult(app).source)
    .extractChannel(1)
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { region } = JSON.parse(readFileSync(join(app.home.paths.app, 'last-region.json'), 'utf8'));
  const dragged = { x: 208, y: 408, width: 912, height: 252 };
  // The pointer is reported in scaled units.
  for (const key of Object.keys(dragged)) expect(Math.abs(region[key] - dragged[key])).toBeLessThanOrEqual(2);
  const row = 60;
  const onScreen = Array.from({ length: info.width }, (_, x) => app.screen.brightnessAt(region.x + x, region.y + row));
  expect([...data.subarray(row * info.width, (row + 1) * info.width)]).toEqual(await Promise.all(onScreen));
});
