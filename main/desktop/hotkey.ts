import { globalShortcut } from 'electron';
import { type Failure, SightbridgeError, toFailure } from '../protocol/errors.ts';
import { COMMAND_TO_BIND, hotkeyText } from '../protocol/hotkey-text.ts';

/** The one global hotkey. */
export class Hotkey {
  /** Why the chosen keys do not work. */
  problem?: Failure;
  #accelerator?: string;
  #suspended = false;
  readonly #onPress: () => void;

  constructor(onPress: () => void) {
    this.#onPress = onPress;
  }

  use(accelerator: string): void {
    this.#accelerator = accelerator;
    globalShortcut.unregisterAll();
    if (this.#suspended) return;
    try {
      this.#register(accelerator);
      this.problem = undefined;
    } catch (error) {
      this.problem = toFailure(error);
    }
  }

  /** Throws unless these keys could be had, so that a working hotkey is never given up for one that is not. */
  check(accelerator: string): void {
    globalShortcut.unregisterAll();
    try {
      this.#register(accelerator);
    } finally {
      this.suspend(this.#suspended);
    }
  }

  /** Lets the keys through to the window while it records new ones. */
  suspend(suspended: boolean): void {
    this.#suspended = suspended;
    if (this.#accelerator) this.use(this.#accelerator);
  }

  #register(accelerator: string): void {
    let registered: boolean;
    try {
      registered = globalShortcut.register(accelerator, this.#onPress);
    } catch {
      const fix = 'Record another in the settings, or write one such as CommandOrControl+Shift+9.';
      throw new SightbridgeError('bad_hotkey', `The hotkey "${accelerator}" is not a key combination.`, fix);
    }
    if (registered) return;
    throw new SightbridgeError(
      'hotkey_taken',
      `The hotkey ${hotkeyText(accelerator, process.platform)} is taken by another program, or this desktop refuses it.`,
      `Choose another in the settings, or bind a key to \`${COMMAND_TO_BIND}\` in your desktop's keyboard settings.`,
    );
  }
}
