/** X has no clipboard of its own: whoever copies keeps the data and hands it to each program that pastes. */
import { promisify } from 'node:util';
import x11, { type XEvent } from 'x11';
import type { XDisplay } from './display.ts';

/** Below the size of request that every server takes. */
const PIECE_BYTES = 200_000;
const REPLACE = 0;
const APPEND = 2;
const REFUSED = 0;

/** Offers the data, by format, until something else is copied; then calls `onLost`. */
export async function ownSelection(display: XDisplay, content: Record<string, Uint8Array>, onLost?: () => void): Promise<void> {
  const { client } = display;
  const [selection, targets, atomType, ...formats] = await Promise.all(
    ['CLIPBOARD', 'TARGETS', 'ATOM', ...Object.keys(content)].map((name) => display.atom(name)),
  );
  const offered = new Map(Object.values(content).map((bytes, index) => [formats[index], Buffer.from(bytes)]));
  const window = display.createWindow();

  function deliver({ requestor, property, target }: XEvent): boolean {
    if (target === targets) {
      client.ChangeProperty(REPLACE, requestor, property, atomType, 32, [targets, ...formats]);
      return true;
    }
    const bytes = offered.get(target);
    if (!bytes) return false;
    for (let at = 0; at === 0 || at < bytes.length; at += PIECE_BYTES) {
      client.ChangeProperty(at === 0 ? REPLACE : APPEND, requestor, property, target, 8, bytes.subarray(at, at + PIECE_BYTES));
    }
    return true;
  }

  const stopListening = display.listen((event) => {
    if (event.owner !== window) return;
    if (event.name === 'SelectionRequest') {
      const { time, requestor, target } = event;
      const property = deliver(event) ? event.property : REFUSED;
      const type = x11.eventTypes.SelectionNotify;
      client.SendEvent(requestor, 0, 0, { name: 'SelectionNotify', type, time, requestor, selection, target, property });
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
