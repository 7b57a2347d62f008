import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import x11, { type Client, type Display, type XEvent } from 'x11';
import { messageOf, SightbridgeError } from '../../protocol/errors.ts';

function noDisplay(cause: string): SightbridgeError {
  const fix = 'Run this in a desktop session with X11 or XWayland, or give the path of the image instead.';
  return new SightbridgeError('no_display', `There is no clipboard here: ${cause}.`, fix);
}

/** A connection to the X server. */
export class XDisplay {
  readonly client: Client;
  readonly #root: number;

  private constructor({ client, screen }: Display) {
    this.client = client;
    this.#root = screen[0].root;
    // The package shares one cache of atoms between all its connections, though each server numbers its own.
    client.atoms = {};
    client.atom_names = {};
    // Each transfer and each copy that is offered listens for itself.
    client.setMaxListeners(0);
    // A window that closes while we answer it raises an error that calls for nothing.
    client.on('error', () => {});
  }

  static async connect(name = process.env.DISPLAY): Promise<XDisplay> {
    if (!name) throw noDisplay('DISPLAY is not set');
    // Where the socket of a local display is missing, the package would try TCP.
    const [, number] = /^(?:unix\/)?:(\d+)/.exec(name) ?? [];
    if (number && !existsSync(`/tmp/.X11-unix/X${number}`)) throw noDisplay(`the display ${name} does not answer`);
    try {
      return new XDisplay(await promisify(x11.createClient)({ display: name, shm: false }));
    } catch (error) {
      throw noDisplay(`the display ${name} does not answer (${messageOf(error)})`);
    }
  }

  atom(name: string): Promise<number> {
    return promisify(this.client.InternAtom).call(this.client, false, name);
  }

  atomName(atom: number): Promise<string> {
    return promisify(this.client.GetAtomName).call(this.client, atom);
  }

  /** A window that is never shown: selections pass between windows. */
  createWindow(): number {
    const id = this.client.AllocID();
    this.client.CreateWindow(id, this.#root, 0, 0, 1, 1, 0, 0, x11.InputOnly, 0, {
      eventMask: x11.eventMask.PropertyChange,
    });
    return id;
  }

  listen(listener: (event: XEvent) => void): () => void {
    this.client.on('event', listener);
    return () => this.client.off('event', listener);
  }

  close(): void {
    this.client.terminate();
  }
}
