/** The calls to AppKit, made for real into a library that stands in for it. The workflow tries the true one. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import koffi from 'koffi';
import { expect, test, vi } from 'vitest';
import { mayReplace, readCopy, readUnaskedCopy } from '../../main/clipboard/copy.ts';
import { scratchHome } from '../support/home.js';
import { needPosix, needProgram } from '../support/needs.js';

const PNG = Buffer.from('stands\0for a PNG');

async function setUp(context) {
  needPosix(context);
  const library = join(scratchHome(context).folder, 'appkit.so');
  const source = join(import.meta.dirname, 'appkit-stand-in.c');
  execFileSync(needProgram(context, 'cc'), ['-shared', '-fPIC', source, '-o', library]);
  vi.resetModules();
  vi.doMock('koffi', () => ({ default: { load: () => koffi.load(library) } }));
  const { method, toNsData, toNsString, withPool } = await import('../../main/clipboard/mac/objective-c.ts');
  const { macClipboard } = await import('../../main/clipboard/mac/mac-clipboard.ts');
  const setData = method('setData:forType:', 'bool', 'void *', 'void *');
  const add = (type, content) =>
    withPool(() => setData('NSPasteboard', toNsData(Buffer.from(content)), toNsString(type)));
  const copy = (...items) => {
    method('clearContents', 'intptr_t')('NSPasteboard');
    for (const item of items) add(...item);
  };
  return { clipboard: macClipboard, copy, add };
}

test('an image is read as it was copied, replaced by text, and put back', async (context) => {
  const { clipboard, copy } = await setUp(context);
  await expect(readCopy(clipboard)).rejects.toMatchObject({ code: 'no_image' });
  copy(['public.tiff', 'a larger form'], ['public.png', PNG]);
  const copied = await readCopy(clipboard);
  expect(copied.sources).toEqual([{ bytes: PNG, name: 'clipboard.png' }]);
  await clipboard.writeText('第一行\nsecond');
  expect(String(await clipboard.read('public.utf8-plain-text'))).toBe('第一行\nsecond');
  expect(await mayReplace(clipboard, copied)).toBe(false);
  await clipboard.writeImage(copied.image);
  expect(await mayReplace(clipboard, copied)).toBe(true);
});

test("Finder's files are read, and not their icon", async (context) => {
  const { clipboard, copy } = await setUp(context);
  const paths = [join(scratchHome(context).folder, 'gone.pdf'), scratchHome(context).write('截屏.png', PNG)];
  copy(...paths.map((path) => ['public.file-url', `file://${path}`]), ['public.tiff', 'an icon']);
  expect((await readCopy(clipboard)).sources).toEqual(paths.map((path) => ({ path })));
});

test('the watcher is told of a copy that is filled in late, and leaves a concealed one alone', async (context) => {
  const { clipboard, copy, add } = await setUp(context);
  const onCopy = vi.fn();
  context.onTestFinished(clipboard.watch(onCopy));
  copy();
  await expect.poll(() => onCopy.mock.calls.length).toBe(1);
  add('public.png', PNG);
  await expect.poll(() => onCopy.mock.calls.length).toBe(2);
  expect((await readUnaskedCopy(clipboard)).image.bytes).toEqual(PNG);
  add('org.nspasteboard.ConcealedType', '');
  expect(await readUnaskedCopy(clipboard)).toBeUndefined();
});
