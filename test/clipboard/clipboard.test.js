import { randomBytes } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { openClipboard, readClipboardSources, writeClipboardText } from '../../main/clipboard/clipboard.ts';
import { mayReplace, readCopy, readUnaskedCopy } from '../../main/clipboard/copy.ts';
import { scratchScreen } from '../desktop/support/screen.js';
import { scratchCompositor } from './compositor.js';

const square = (background) =>
  sharp({ create: { width: 8, height: 8, channels: 3, background } })
    .png()
    .toBuffer();
const RED = await square('red');
const BLUE = await square('blue');
const pixelsOf = (bytes) => sharp(bytes).removeAlpha().raw().toBuffer();

afterEach(() => vi.unstubAllEnvs());

async function setUp(context, start = scratchScreen) {
  const screen = await start(context);
  vi.stubEnv('DISPLAY', screen.env.DISPLAY);
  for (const name of ['WAYLAND_DISPLAY', 'XDG_RUNTIME_DIR', 'XDG_CURRENT_DESKTOP']) vi.stubEnv(name, screen.env[name]);
  const clipboard = await openClipboard();
  context.onTestFinished(() => clipboard.close());
  return { screen, clipboard };
}

describe.for([
  ['X11', scratchScreen],
  ['Wayland', scratchCompositor],
])('the %s adapter', ([, start]) => {
  test('reads a copied image, and knows whether it is still there', async (context) => {
    const { screen, clipboard } = await setUp(context, start);
    await screen.copyImage(RED);
    const copy = await readCopy(clipboard);
    expect(await pixelsOf(copy.sources[0].bytes)).toEqual(await pixelsOf(RED));
    expect(await mayReplace(clipboard, copy)).toBe(true);
    await screen.copyImage(BLUE);
    expect(await mayReplace(clipboard, copy)).toBe(false);
    await screen.copy('words');
    expect(await mayReplace(clipboard, copy)).toBe(false);
    await expect(readCopy(clipboard)).rejects.toMatchObject({ code: 'no_image' });
  });

  test('takes the files that can be read among those copied in a file manager', async (context) => {
    const { screen, clipboard } = await setUp(context, start);
    const paths = ['/home/me/截图 #1.PNG', '/home/me/notes.txt', '/home/me/scan.pdf', '/home/me/bug.docx'];
    await screen.copy(`# copied\r\n${paths.map((path) => pathToFileURL(path)).join('\r\n')}\r\n`, 'text/uri-list');
    expect((await readCopy(clipboard)).sources).toEqual([{ path: paths[0] }, { path: paths[2] }, { path: paths[3] }]);
  });

  test('puts an image back', async (context) => {
    const { screen, clipboard } = await setUp(context, start);
    await clipboard.writeImage({ bytes: BLUE, mediaType: 'image/png' });
    expect(await pixelsOf(await screen.paste('image/png'))).toEqual(await pixelsOf(BLUE));
  });

  test('copies text with no window in focus', async (context) => {
    const { screen, clipboard } = await setUp(context, start);
    await clipboard.writeText('第一行\n  second line');
    expect(await screen.pasteText()).toBe('第一行\n  second line');
  });

  test('tells of copies', async (context) => {
    const { screen, clipboard } = await setUp(context, start);
    let copies = 0;
    context.onTestFinished(clipboard.watch(() => copies++));
    // The watch takes a moment to begin, so the copy is made until it is seen.
    await expect.poll(() => screen.copyImage(RED).then(() => copies)).toBeGreaterThan(0);
  });
});

test('a large image arrives whole, and can be put back whole', async (context) => {
  const { screen, clipboard } = await setUp(context);
  const bytes = randomBytes(24_000_001);
  await screen.copy(bytes, 'image/jpeg');
  const { image, sources } = await readCopy(clipboard);
  expect(sources[0].name).toBe('clipboard.jpeg');
  expect(bytes.equals(image.bytes)).toBe(true);
  await clipboard.writeImage(image);
  expect(bytes.equals(await screen.paste('image/jpeg'))).toBe(true);
});

test('unasked, it never fetches a concealed image or one that stands for text, but on request it does', async (context) => {
  const { screen, clipboard } = await setUp(context);
  const marks = [
    { UTF8_STRING: 'a\tb' },
    { 'text/plain;charset=utf-8': 'a\tb' },
    { 'x-kde-passwordManagerHint': 'secret' },
    { 'org.nspasteboard.ConcealedType': '' },
    { CanIncludeInClipboardHistory: Buffer.alloc(4) },
  ];
  for (const mark of marks) {
    const asked = await screen.copyFormats({ 'image/png': RED, ...mark });
    expect(await readUnaskedCopy(clipboard)).toBeUndefined();
    expect(asked).not.toContain('image/png');
    expect((await readCopy(clipboard)).image.bytes).toEqual(RED);
  }
  await screen.copyFormats({
    'image/png': RED,
    'text/html': '<img>',
    'CanUploadToCloudClipboard': Buffer.alloc(4),
    'CanIncludeInClipboardHistory': Buffer.from([1, 0, 0, 0]),
  });
  expect((await readUnaskedCopy(clipboard)).image.bytes).toEqual(RED);
});

test('the icon of a copied file is not read, but an image with its web address is', async (context) => {
  const { screen, clipboard } = await setUp(context);
  await screen.copyFormats({ 'image/png': RED, 'text/uri-list': import.meta.url });
  await expect(readCopy(clipboard)).rejects.toMatchObject({ code: 'no_image' });
  await screen.copyFormats({ 'image/png': RED, 'text/uri-list': 'https://example.invalid/red.png' });
  expect((await readCopy(clipboard)).image.bytes).toEqual(RED);
});

test('an empty clipboard and a missing display each get their own message', async (context) => {
  await setUp(context);
  await expect(readClipboardSources()).rejects.toMatchObject({ code: 'no_image' });
  vi.stubEnv('DISPLAY', '');
  await expect(readClipboardSources()).rejects.toMatchObject({ code: 'no_display' });
  await expect(writeClipboardText('lost')).rejects.toMatchObject({ code: 'no_display' });
});

test('text for a short-lived command is held by a process of its own', async (context) => {
  const { screen } = await setUp(context);
  const text = '第一行\n  second line\n'.repeat(20_000);
  await writeClipboardText(text);
  expect(await screen.pasteText()).toBe(text);
});

test('on Wayland, an empty clipboard, a lost display and a lack of wl-clipboard each get their own message', async (context) => {
  await setUp(context, scratchCompositor);
  await expect(readClipboardSources()).rejects.toMatchObject({ code: 'no_image' });
  for (const [variable, code] of [
    ['WAYLAND_DISPLAY', 'no_display'],
    ['PATH', 'no_wl_clipboard'],
  ]) {
    vi.stubEnv(variable, 'nowhere');
    await expect(readClipboardSources()).rejects.toMatchObject({ code });
    await expect(writeClipboardText('lost')).rejects.toMatchObject({ code });
  }
});

test("on GNOME's Wayland, the clipboard is XWayland's", async (context) => {
  const { screen } = await setUp(context);
  vi.stubEnv('WAYLAND_DISPLAY', 'nowhere');
  vi.stubEnv('XDG_CURRENT_DESKTOP', 'ubuntu:GNOME');
  await screen.copyImage(RED);
  expect((await readClipboardSources())[0].bytes).toEqual(RED);
});
