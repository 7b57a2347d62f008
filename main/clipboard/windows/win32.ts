/** The calls of Windows that the clipboard needs. */
import { setTimeout as sleep } from 'node:timers/promises';
import koffi from 'koffi';
import { SightbridgeError } from '../../protocol/errors.ts';

const user = koffi.load('user32.dll');
const kernel = koffi.load('kernel32.dll');

const createWindow = user.func(
  'void *CreateWindowExW(uint32_t, str16, str16, uint32_t, int, int, int, int, intptr_t, void *, void *, void *)',
);
const destroyWindow = user.func('int DestroyWindow(void *)');
const openClipboard = user.func('int OpenClipboard(void *)');
const closeClipboard = user.func('int CloseClipboard()');
const emptyClipboard = user.func('int EmptyClipboard()');
const nextFormat = user.func('uint32_t EnumClipboardFormats(uint32_t)');
const getFormatName = user.func('int GetClipboardFormatNameW(uint32_t, void *, int)');
const registerFormat = user.func('uint32_t RegisterClipboardFormatW(str16)');
const getData = user.func('void *GetClipboardData(uint32_t)');
const setData = user.func('void *SetClipboardData(uint32_t, void *)');
const allocate = kernel.func('void *GlobalAlloc(uint32_t, size_t)');
const free = kernel.func('void *GlobalFree(void *)');
const sizeOf = kernel.func('size_t GlobalSize(void *)');
const lock = kernel.func('void *GlobalLock(void *)');
const unlock = kernel.func('int GlobalUnlock(void *)');
const copyMemory = kernel.func('void RtlMoveMemory(void *, void *, size_t)');

export const countCopies: () => number = user.func('uint32_t GetClipboardSequenceNumber()');

const HWND_MESSAGE = -3;
const GMEM_MOVEABLE = 2;
const LONGEST_NAME = 256;
/** The formats that have a number but no name. */
const STANDARD_FORMATS = new Map([
  ['CF_DIB', 8],
  ['CF_UNICODETEXT', 13],
  ['CF_HDROP', 15],
]);
/** Only one program can have the clipboard open, and each watcher opens it just after a copy. */
const PATIENCE_MS = 2000;
const RETRY_MS = 20;

const numberOf = (format: string): number => STANDARD_FORMATS.get(format) ?? registerFormat(format);

function nameOf(format: number): string {
  const name = Buffer.alloc(2 * LONGEST_NAME);
  const length = getFormatName(format, name, LONGEST_NAME);
  if (length > 0) return name.toString('utf16le', 0, 2 * length);
  return [...STANDARD_FORMATS].find(([, number]) => number === format)?.[0] ?? `#${format}`;
}

function clipboardBusy(): SightbridgeError {
  const fix = 'Try again. If it stays so, close the clipboard manager or remote desktop that holds it.';
  return new SightbridgeError('clipboard_busy', 'Another program is holding the clipboard.', fix);
}

/** A clipboard that stays busy is an error, and never passes for an empty one. */
async function whileOpen<Value>(work: () => Value): Promise<Value> {
  for (let waited = 0; waited < PATIENCE_MS; waited += RETRY_MS) {
    // Writing needs an owner. It lasts only for this step, as other programs would wait on a window that never answers.
    const window = createWindow(0, 'STATIC', null, 0, 0, 0, 0, 0, HWND_MESSAGE, null, null, null);
    const isOpen = openClipboard(window);
    try {
      if (isOpen) return work();
    } finally {
      if (isOpen) closeClipboard();
      destroyWindow(window);
    }
    await sleep(RETRY_MS);
  }
  throw clipboardBusy();
}

export function listFormats(): Promise<string[]> {
  return whileOpen(() => {
    const names = [];
    for (let format = nextFormat(0); format !== 0; format = nextFormat(format)) names.push(nameOf(format));
    return names;
  });
}

function fetchData(format: string): Buffer | undefined {
  const memory = getData(numberOf(format));
  const address = memory && lock(memory);
  if (!address) return undefined;
  try {
    const bytes = Buffer.allocUnsafeSlow(sizeOf(memory));
    copyMemory(bytes, address, bytes.length);
    return bytes;
  } finally {
    unlock(memory);
  }
}

/** All from the same copy. */
export function readFormats(...formats: string[]): Promise<(Buffer | undefined)[]> {
  return whileOpen(() => formats.map(fetchData));
}

function storeData(format: string, bytes: Uint8Array): void {
  const memory = allocate(GMEM_MOVEABLE, bytes.length);
  if (!memory) throw new Error('Windows has no memory for the clipboard.');
  copyMemory(lock(memory), bytes, bytes.length);
  unlock(memory);
  // Once it is taken, the memory is the system's.
  if (setData(numberOf(format), memory)) return;
  free(memory);
  throw clipboardBusy();
}

export function writeFormats(content: Record<string, Uint8Array>): Promise<void> {
  return whileOpen(() => {
    emptyClipboard();
    for (const [format, bytes] of Object.entries(content)) storeData(format, bytes);
  });
}
