/**
 * The clipboard of X11 and XWayland. The native library is not used here because it blocks for 50 ms at each step
 * of a transfer, gives up after half a second, and reads every copy, passwords too, just to report a change.
 */
import { promisify } from 'node:util';
import type { CopiedImage, Offer, SystemClipboard } from '../system-clipboard.ts';
import { XDisplay } from './display.ts';
import { ownSelection } from './own-selection.ts';
import { readSelection } from './read-selection.ts';

/** Lossless first. */
const IMAGE_FORMATS = [
  'image/png',
  'image/bmp',
  'image/tiff',
  'image/webp',
  'image/jpeg',
  'image/gif',
  'image/avif',
  'image/heic',
];
const TEXT_FORMAT = /^(?:UTF8_STRING|STRING|TEXT|text\/plain(?:;.*)?)$/;
const FILE_LIST = 'text/uri-list';
const ATOM_BYTES = 4;

export async function openX11Clipboard(): Promise<SystemClipboard> {
  const display = await XDisplay.connect();
  const { client } = display;
  const fixes = await promisify(client.require).call(client, 'fixes');
  const selection = await display.atom('CLIPBOARD');
  const watchWindow = display.createWindow();
  const lastTransfers = new Map<number, Promise<unknown>>();

  /** Simple owners drop a request that comes during a transfer, but a slow owner must not hold up the next one. */
  async function read(format: string): Promise<Buffer | undefined> {
    const owner = await promisify(client.GetSelectionOwner).call(client, selection);
    const transfer = (lastTransfers.get(owner) ?? Promise.resolve()).then(() => readSelection(display, format));
    const ended: Promise<unknown> = transfer
      .catch(() => {})
      .then(() => lastTransfers.get(owner) === ended && lastTransfers.delete(owner));
    lastTransfers.set(owner, ended);
    return transfer;
  }

  async function offer(): Promise<Offer> {
    const list = (await read('TARGETS')) ?? Buffer.alloc(0);
    const atoms = Array.from({ length: list.length / ATOM_BYTES }, (_, index) => list.readUInt32LE(index * ATOM_BYTES));
    const formats = await Promise.all(atoms.filter(Boolean).map((atom) => display.atomName(atom)));
    return {
      formats,
      hasText: formats.some((format) => TEXT_FORMAT.test(format)),
      hasImage: formats.some((format) => IMAGE_FORMATS.includes(format)),
      hasFiles: formats.includes(FILE_LIST),
    };
  }

  async function readImage({ formats }: Offer): Promise<CopiedImage | undefined> {
    const mediaType = IMAGE_FORMATS.find((format) => formats.includes(format));
    const bytes = mediaType && (await read(mediaType));
    return bytes ? { bytes, mediaType } : undefined;
  }

  function watch(onCopy: () => void): () => void {
    fixes.SelectSelectionInput(watchWindow, selection, fixes.SelectionEventMask.SetSelectionOwner);
    const stopListening = display.listen((event) => {
      if (event.type === fixes.firstEvent) onCopy();
    });
    return () => {
      stopListening();
      fixes.SelectSelectionInput(watchWindow, selection, 0);
    };
  }

  return {
    offer,
    read,
    readImage,
    watch,
    readFiles: async () => String((await read(FILE_LIST)) ?? '').split(/[\r\n\0]+/),
    writeImage: ({ bytes, mediaType }) => ownSelection(display, { [mediaType]: bytes }),
    close: () => display.close(),
  };
}
