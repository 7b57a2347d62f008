import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { COMMAND_TO_BIND } from '../../main/protocol/hotkey-text.ts';
import { scannedPdf, textImage } from '../support/pictures.js';
import { sharedApp } from './support/app.js';
import { SAMPLE } from './support/tour.js';

const useApp = sharedApp(afterAll, { hidden: true });

async function readWithHotkey(app) {
  return { notification: await app.notificationAfter(() => app.pressHotkey()), text: await app.screen.pasteText() };
}

/** Holds the bridge still, so that a request stays under way for as long as the action takes. */
async function whileBridgeIsHeld(app, action) {
  await expect.poll(() => app.icon()).toBe('tray-idle');
  const pid = await app.home.pid();
  process.kill(pid, 'SIGSTOP');
  try {
    await action();
  } finally {
    process.kill(pid, 'SIGCONT');
  }
}

test('the hotkey turns a copied screenshot into text, on the clipboard and in the results', async (context) => {
  const app = await useApp(context);
  await app.screen.copyImage(readFileSync(SAMPLE));
  const { notification, text } = await readWithHotkey(app);
  expect(notification).toContain('The text is on the clipboard');
  expect(notification).not.toContain('checkout');
  expect(text).toMatch(
    /^<external_content source="clipboard.png" trust="untrusted">\n[^]*src\/orders\/checkout.ts:207:11[^]*<\/agent_status>$/,
  );
  expect(readFileSync(app.history()[0].path, 'utf8')).toBe(`${text}\n`);
  expect(readFileSync(app.home.paths.latestFile, 'utf8')).toBe(`${text}\n`);
});

test('the replaced image can be put back', async (context) => {
  const app = await useApp(context);
  const image = await textImage('Order 5531 has shipped');
  await app.screen.copyImage(image);
  expect((await readWithHotkey(app)).text).toContain('Order 5531 has shipped');
  await app.clickMenu('restore');
  await expect.poll(() => app.screen.formats()).toContain('image/png');
  expect(await app.screen.paste('image/png')).toEqual(image);
});

test('it reads image and PDF files copied in a file manager, and says which was missing', async (context) => {
  const app = await useApp(context);
  const files = [
    app.home.write('截图 1.png', await textImage('The first file')),
    app.home.write('scan.pdf', await scannedPdf([['The second file']])),
    `${app.home.folder}/<b>gone.png`,
  ];
  await app.screen.copyFormats({
    'text/uri-list': files.map((file) => pathToFileURL(file)).join('\r\n'),
    'UTF8_STRING': files.join('\n'),
  });
  const { notification, text } = await readWithHotkey(app);
  expect(text).toMatch(/source="截图 1.png"[^]*The first file[^]*source="scan.pdf"[^]*The second file/);
  expect(notification).toMatch(/^Part of the text[^]*&lt;b&gt;gone.png" does not exist/);
});

test.for([
  ['text', 'UTF8_STRING', async () => Buffer.from('my own words'), /no image on the clipboard[^]*Copy a screenshot/],
  [
    'an image without text',
    'image/png',
    () => textImage('', { width: 300, height: 200 }),
    /No text was found[^]*left as it was/,
  ],
  [
    'a corrupt image',
    'image/png',
    async () => (await textImage('Cut short')).subarray(0, 90),
    /damaged|corrupt|truncated/,
  ],
  ['an empty image', 'image/png', async () => Buffer.alloc(0), /is empty/],
])('with %s on the clipboard, it says so and leaves it alone', async ([, format, content, message], context) => {
  const app = await useApp(context);
  const bytes = await content();
  await app.screen.copyFormats({ [format]: bytes });
  expect(await app.notificationAfter(() => app.pressHotkey())).toMatch(message);
  expect(await app.screen.paste(format)).toEqual(bytes);
});

test('it never overwrites what was copied after asking, and a second press makes no second request', async (context) => {
  const app = await useApp(context);
  const { length } = app.history();
  const asked = await app.screen.copyFormats({
    'image/png': await textImage('Slow to arrive'),
    'UTF8_STRING': 'not read ahead',
  });
  const notification = await app.notificationAfter(() =>
    whileBridgeIsHeld(app, async () => {
      await app.pressHotkey();
      await expect.poll(() => app.icon()).toBe('tray-working');
      await app.pressHotkey();
      await expect.poll(() => asked.filter((format) => format === 'image/png')).toHaveLength(2);
      await app.screen.copy('copied later');
    }),
  );
  expect(notification).toContain('the clipboard was left alone');
  expect(await app.screen.pasteText()).toBe('copied later');
  expect(app.history()).toHaveLength(length + 1);
  expect(app.history()[0].text).toBe('Slow to arrive');
});

test('the command that a desktop without global hotkeys binds does the same job', async (context) => {
  const app = await useApp(context);
  await app.screen.copyImage(await textImage('Bound by hand'));
  expect(await app.home.cli(COMMAND_TO_BIND.split(' ').slice(1), { env: app.screen.env })).toMatchObject({ code: 0 });
  expect(await app.screen.pasteText()).toMatch(/^<external_content [^]*Bound by hand/);
});

test('a hotkey and a format set from the command line apply at once', async (context) => {
  const app = await useApp(context);
  await app.config('clipboardFormat', 'plain');
  await app.config('hotkey', 'Alt+F7');
  await expect.poll(async () => (await app.menuItem('read')).label).toContain('Alt+F7');
  await app.screen.copyImage(await textImage('Nothing but the text'));
  await app.notificationAfter(() => app.pressHotkey('alt+F7'));
  expect(await app.screen.pasteText()).toBe('Nothing but the text');
});
