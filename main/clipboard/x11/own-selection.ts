/** X has no clipboard of its own: whoever copies keeps the data and hands it to each program that pastes. */
import { promisify } from 'node:util';
import x11, { type XEvent } from 'x11';
import type { XDisplay } from './display.ts';

/** Below the size of request that every server takes. */
const PIECE_BYTES = 200_000;
const REPLACE = 0;
const DELETED = 1;
const ABANDONED_AFTER_MS = 10_000;
const REFUSED = 0;

/** The requestor asks for each piece by deleting the last, and an empty piece ends the transfer. */
function sendInPieces(display: XDisplay, { requestor, property, target }: XEvent, bytes: Buffer): void {
  let sent = 0;
  const stopListening = display.listen((event) => {
    if (
      event.name !== 'PropertyNotify' ||
      event.wid !== requestor ||
      event.atom !== property ||
      event.state !== DELETED
    )
      return;
    const piece = bytes.subarray(sent, sent + PIECE_BYTES);
    sent += piece.length;
    display.client.ChangeProperty(REPLACE, requestor, property, target, 8, piece);
    abandoned.refresh();
    if (piece.length === 0) stopListening();
  });
  const abandoned = setTimeout(stopListening, ABANDONED_AFTER_MS).unref();
  display.client.ChangeWindowAttributes(requestor, { eventMask: x11.eventMask.PropertyChange });
}

export function textFormats(text: Uint8Array): Record<string, Uint8Array> {
  return { 'UTF8_STRING': text, 'text/plain;charset=utf-8': text };
}

/** Offers the data, by format, until something else is copied; then calls `onLost`. */
export async function ownSelection(
  display: XDisplay,
  content: Record<string, Uint8Array>,
  onLost?: () => void,
): Promise<void> {
  const { client } = display;
  const [selection, targets, atomType, inPieces, ...formats] = await Promise.all(
    ['CLIPBOARD', 'TARGETS', 'ATOM', 'INCR', ...Object.keys(content)].map((name) => display.atom(name)),
  );
  const offered = new Map(Object.values(content).map((bytes, index) => [formats[index], Buffer.from(bytes)]));
  const window = display.createWindow();

  function deliver(request: XEvent): boolean {
    const { requestor, property, target } = request;
    const bytes = offered.get(target);
    if (target === targets) {
      client.ChangeProperty(REPLACE, requestor, property, atomType, 32, [targets, ...formats]);
    } else if (!bytes) {
      return false;
    } else if (bytes.length <= PIECE_BYTES) {
      client.ChangeProperty(REPLACE, requestor, property, target, 8, bytes);
    } else {
      sendInPieces(display, request, bytes);
      client.ChangeProperty(REPLACE, requestor, property, inPieces, 32, [bytes.length]);
    }
    return true;
  }

  const stopListening = display.listen((event) => {
    if (event.owner !== window) return;
    if (event.name === 'SelectionRequest') {
      const { time, requestor, target } = event;
      const property = deliver(event) ? event.property : REFUSED;
      const type = x11.eventTypes.SelectionNotify;
      client.SendEvent(requestor, 0, 0, {
        name: 'SelectionNotify',
        type,
        time,
        requestor,
        selection,
        target,
        property,
      });
    } else if (event.name === 'SelectionClear') {
      stopListening();
      client.DestroyWindow(window);
      onLost?.();
    }
  });
  client.SetSelectionOwner(window, selection);
  // Once this is answered, the server has dealt with the request before it.
  await promisify(client.GetSelectionOwner).call(client, selection);
}
