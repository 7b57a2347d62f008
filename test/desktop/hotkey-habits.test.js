/** Keys that must be refused, a second press, and an answer that is slow to come. */
import { afterAll, expect, test } from 'vitest';
import { readResult } from '../../main/exchange/results.ts';
import { storedIds } from '../../main/exchange/stored-result.ts';
import { checkHotkey } from '../../main/protocol/hotkey-rules.ts';
import { DEFAULT_SETTINGS } from '../../main/protocol/settings.ts';
import { Desk, REGION } from '../capture/desk.js';
import { textImage } from '../support/pictures.js';
import { sharedApp } from './support/app.js';

const useApp = sharedApp(afterAll, { settings: { clipboardFormat: 'plain' }, programs: ['xterm'] });
const depthsRead = ({ home: { paths } }) =>
  storedIds(paths)
    .map((id) => readResult(paths, id).depth)
    .sort();

function refusalOf(keys, platform) {
  try {
    return checkHotkey('hotkey', keys, DEFAULT_SETTINGS, platform);
  } catch (error) {
    return error.code;
  }
}

test.for([
  [
    'linux',
    'hotkey_edits',
    'CommandOrControl+C ctrl+v Control+Z Shift+Ctrl+C Ctrl+Insert Ctrl+Space Alt+Tab Ctrl+Left',
  ],
  ['darwin', 'hotkey_edits', 'CommandOrControl+C Cmd+Q Super+V Command+Shift+Z Control+C Command+Space Option+Left'],
  ['win32', 'hotkey_types', 'A Shift+A Enter Shift+Insert num5'],
  ['win32', 'hotkey_of_system', 'Alt+F4 Super+Shift+S Meta+V Ctrl+Alt+Delete'],
  ['darwin', 'hotkey_of_system', 'CommandOrControl+Shift+4'],
  ['linux', 'hotkey_twice', 'Shift+Control+8'],
  ['linux', undefined, 'F7 Alt+F7 Alt+S Ctrl+1 Ctrl+Alt+J Ctrl+Shift+4 Ctrl+Shift+9 PrintScreen'],
])('on %s, %s is the answer to %s', ([platform, code, combinations]) => {
  const all = combinations.split(' ');
  expect(all.map((keys) => refusalOf(keys, platform))).toEqual(all.map(() => code));
});

test('Ctrl+C is refused as either hotkey, in the window and by the command, and other keys are taken', async (context) => {
  const app = await useApp(context);
  await app.button('Settings').click();
  async function record(name, keys) {
    await app.page.getByRole('group', { name, exact: true }).getByRole('button', { name: 'Change' }).click();
    await app.button('Press the new keys…').press(keys);
  }
  await record('Hotkey', 'Control+KeyC');
  await app.page.getByText(/Ctrl\+C is for copying.*would stop working in every program/).waitFor();
  await record('Capture hotkey', 'Control+Shift+Digit9');
  await app.page.getByText(/other hotkey/).waitFor();
  await expect(app.config('captureHotkey', 'Ctrl+V')).rejects.toThrow(/would stop working/);
  expect(Object.keys(app.storedSettings()).join()).not.toMatch(/hotkey/i);

  await record('Capture hotkey', 'Control+Alt+KeyK');
  await expect.poll(async () => (await app.menuItem('capture')).label).toContain('Ctrl+Alt+K');
  await app.config('captureHotkey', DEFAULT_SETTINGS.captureHotkey);
  await expect.poll(async () => (await app.menuItem('capture')).label).toContain('Ctrl+Shift+8');
  await app.page.close();
});

test('the hotkey after an automatic reading, and a second press, use that reading', async (context) => {
  const app = await useApp(context);
  await app.config('mode', 'automatic');
  await expect.poll(async () => (await app.menuItem('mode-automatic')).checked).toBe(true);
  await app.screen.copyImage(await textImage('Total: $84.20'));
  await expect.poll(() => app.history()).toHaveLength(1);
  for (const _press of [1, 2]) {
    expect(await app.notificationAfter(() => app.pressHotkey())).toContain('The text is on the clipboard');
    expect(await app.screen.pasteText()).toBe('Total: $84.20');
  }
  expect(depthsRead(app)).toEqual(['ocr']);

  await app.clickMenu('depth-extract');
  expect(await app.notificationAfter(() => app.pressHotkey())).toContain('The text is on the clipboard');
  expect(depthsRead(app)).toEqual(['extract', 'ocr']);
  await app.screen.copy('words of my own');
  expect(await app.notificationAfter(() => app.pressHotkey())).toContain('no image');
});

test('a slow answer gets a word after a few seconds, and a capture spares what is copied meanwhile', async (context) => {
  const app = await useApp(context);
  await app.clickMenu('depth-ocr');
  const desk = await new Desk(app.screen).openTerminal();
  await expect.poll(() => app.icon()).toBe('tray-idle');
  const pid = await app.home.pid();
  const { length } = await app.notifications();
  await desk.freeze();
  const outcome = await app.notificationAfter(async () => {
    process.kill(pid, 'SIGSTOP');
    try {
      await desk.drag(REGION);
      await expect.poll(async () => (await app.notifications())[length]).toMatch(/^Still reading[^]*cancel/);
      await app.screen.copy('copied later');
    } finally {
      process.kill(pid, 'SIGCONT');
    }
  });
  expect(outcome).toContain('the clipboard was left alone');
  expect(await app.screen.pasteText()).toBe('copied later');
});
