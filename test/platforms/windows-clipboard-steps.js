/** Bundled, and run inside Wine: plays the other programs' side of the clipboard, and prints what Sightbridge makes of it. */
import { readFileSync } from 'node:fs';
import koffi from 'koffi';
import { mayReplace, readCopy, readUnaskedCopy } from '../../main/clipboard/copy.ts';
import { listFormats, readFormats, writeFormats } from '../../main/clipboard/windows/win32.ts';
import { windowsClipboard as clipboard } from '../../main/clipboard/windows/windows-clipboard.ts';

const PNG = Buffer.from('stands for a PNG');
const DIB = Buffer.from('stands for its bitmap');
const ZERO = Buffer.alloc(4);
const user = koffi.load('user32.dll');

async function copyPng(marks) {
  await writeFormats({ PNG, ...marks });
  return readCopy(clipboard);
}

async function isReadUnasked(marks) {
  await copyPng(marks);
  return Boolean(await readUnaskedCopy(clipboard));
}

const STEPS = {
  copy: (format, path) => writeFormats({ [format]: readFileSync(path) }),

  paste: async () => (await readFormats('CF_UNICODETEXT'))[0].toString('utf16le'),

  unasked: async () => ({
    plain: await isReadUnasked(),
    keptOffTheCloud: await isReadUnasked({ CanUploadToCloudClipboard: ZERO }),
    keptOutOfHistory: await isReadUnasked({ CanIncludeInClipboardHistory: ZERO }),
    concealed: await isReadUnasked({ ExcludeClipboardContentFromMonitorProcessing: ZERO }),
    withText: await isReadUnasked({ CF_UNICODETEXT: Buffer.from('a\0', 'utf16le') }),
  }),

  async putBack() {
    const { image } = await copyPng({ CF_DIB: DIB });
    await clipboard.writeText('in its place');
    await clipboard.writeImage(image);
    return (await readFormats('PNG', 'CF_DIB')).map(String);
  },

  async watch() {
    const { promise: isTold, resolve } = Promise.withResolvers();
    const stop = clipboard.watch(resolve);
    await copyPng();
    await isTold;
    stop();
    return listFormats();
  },

  async busy() {
    const copy = await copyPng();
    user.func('int OpenClipboard(void *)')(user.func('void *GetDesktopWindow()')());
    const whileHeld = await mayReplace(clipboard, copy).catch(({ code }) => code);
    const released = mayReplace(clipboard, copy);
    user.func('int CloseClipboard()')();
    return [whileHeld, await released];
  },
};

const [step, ...args] = process.argv.slice(2);
console.log(JSON.stringify((await STEPS[step](...args)) ?? null));
