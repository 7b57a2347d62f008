/** Asks the owner of the clipboard for one format (ICCCM, sections 2.4 and 2.7.2). */
import x11, { type Property } from 'x11';
import { copyTooLarge, LONGEST_SILENCE_MS, MAX_COPY_BYTES, ownerSilent } from '../limits.ts';
import type { XDisplay } from './display.ts';

const NONE = 0;
const ANY_TYPE = 0;
const NEW_VALUE = 0;

/** Undefined where the clipboard is empty or lacks the format. */
export async function readSelection(display: XDisplay, format: string): Promise<Buffer | undefined> {
  const { client } = display;
  const [selection, target, property, inPieces] = await Promise.all(
    ['CLIPBOARD', format, 'SIGHTBRIDGE_TRANSFER', 'INCR'].map((name) => display.atom(name)),
  );
  // A window for each transfer, so that a late answer is never taken for the next one.
  const window = display.createWindow();
  let stopListening = (): void => {};
  let silence: NodeJS.Timeout | undefined;

  const transfer = new Promise<Buffer | undefined>((resolve, reject) => {
    let pieces: Buffer[] | undefined;
    let size = 0;
    let announced = false;
    silence = setTimeout(() => reject(ownerSilent()), LONGEST_SILENCE_MS);

    const receive = (error: Error | null | undefined, piece: Property): void => {
      if (error) return reject(error);
      silence?.refresh();
      size += piece.data.length;
      if (size >= MAX_COPY_BYTES) reject(copyTooLarge());
      else if (piece.type === inPieces) pieces = [];
      else if (!pieces) resolve(piece.data);
      else if (piece.data.length > 0) pieces.push(piece.data);
      else if (piece.type !== NONE) resolve(Buffer.concat(pieces));
    };
    // Taking a piece deletes it, which tells the owner to send the next.
    const take = (): void => client.GetProperty(1, window, property, ANY_TYPE, 0, MAX_COPY_BYTES / 4, receive);

    stopListening = display.listen((event) => {
      if (event.type === x11.eventTypes.SelectionNotify && event.requestor === window) {
        announced = true;
        if (event.property === NONE) resolve(undefined);
        else take();
      } else if (announced && event.name === 'PropertyNotify' && event.wid === window && event.state === NEW_VALUE) {
        take();
      }
    });
    client.ConvertSelection(window, selection, target, property);
  });

  try {
    return await transfer;
  } finally {
    clearTimeout(silence);
    stopListening();
    client.DestroyWindow(window);
  }
}
