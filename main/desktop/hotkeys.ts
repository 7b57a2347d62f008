import { globalShortcut } from 'electron';
import { type Failure, SightbridgeError, toFailure } from '../protocol/errors.ts';
import { HOTKEY_NAMES, type HotkeyName } from '../protocol/hotkey-rules.ts';
import { CAPTURE_COMMAND, COMMAND_TO_BIND, hotkeyText } from '../protocol/hotkey-text.ts';

const COMMANDS: Record<HotkeyName, string> = { hotkey: COMMAND_TO_BIND, captureHotkey: CAPTURE_COMMAND };

/** The global hotkeys. */
export class Hotkeys {
  /** Why the chosen keys do not work. */
  readonly problems: Partial<Record<HotkeyName, Failure>> = {};
  #accelerators?: Record<HotkeyName, string>;
  #suspended = false;
  readonly #actions: Record<HotkeyName, () => void>;

  constructor(actions: Record<HotkeyName, () => void>) {
    this.#actions = actions;
  }

  use(accelerators: Record<HotkeyName, string>): void {
    this.#accelerators = accelerators;
    globalShortcut.unregisterAll();
    if (this.#suspended) return;
    for (const name of HOTKEY_NAMES) {
      try {
        this.#register(name, accelerators[name]);
        delete this.problems[name];
      } catch (error) {
        this.problems[name] = toFailure(error);
      }
    }
  }

  /** Throws unless these keys could be had, so that a working hotkey is never given up for one that is not. */
  check(name: HotkeyName, accelerator: string): void {
    globalShortcut.unregisterAll();
    try {
      this.#register(name, accelerator);
    } finally {
      this.suspend(this.#suspended);
    }
  }

  /** Lets the keys through to the window while it records new ones. */
  suspend(suspended: boolean): void {
    this.#suspended = suspended;
    if (this.#accelerators) this.use(this.#accelerators);
  }

  #register(name: HotkeyName, accelerator: string): void {
    let registered: boolean;
    try {
      registered = globalShortcut.register(accelerator, this.#actions[name]);
    } catch {
      const fix = 'Record another in the settings, or write one such as CommandOrControl+Shift+9.';
      throw new SightbridgeError('bad_hotkey', `The hotkey "${accelerator}" is not a key combination.`, fix);
    }
    if (registered) return;
    throw new SightbridgeError(
      name === 'hotkey' ? 'hotkey_taken' : 'capture_hotkey_taken',
      `The hotkey ${hotkeyText(accelerator, process.platform)} is taken by another program, or this desktop refuses it.`,
      `Choose another in the settings, or bind a key to \`${COMMANDS[name]}\` in your desktop's keyboard settings.`,
    );
  }
}
