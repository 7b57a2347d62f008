/** The clipboard of X11 and XWayland. */
import { promisify } from 'node:util';
import { readByMediaType } from '../media-types.ts';
import type { SystemClipboard } from '../system-clipboard.ts';
import { XDisplay } from './display.ts';
import { ownSelection, textFormats } from './own-selection.ts';
import { readSelection } from './read-selection.ts';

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

  async function listFormats(): Promise<string[]> {
    const list = (await read('TARGETS')) ?? Buffer.alloc(0);
    const atoms = Array.from({ length: list.length / ATOM_BYTES }, (_, index) => list.readUInt32LE(index * ATOM_BYTES));
    return Promise.all(atoms.filter(Boolean).map((atom) => display.atomName(atom)));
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
    ...readByMediaType(listFormats, read),
    watch,
    writeText: (text) => ownSelection(display, textFormats(Buffer.from(text))),
    writeImage: ({ bytes, mediaType }) => ownSelection(display, { [mediaType]: bytes }),
    close: () => display.close(),
  };
}
