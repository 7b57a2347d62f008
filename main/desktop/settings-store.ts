import { basename } from 'node:path';
import Store from 'electron-store';
import { PRIVATE_FILE, readText } from '../exchange/files.ts';
import type { Home } from '../exchange/home.ts';
import { loadSettings, updateSettings, watchSettings } from '../exchange/settings-file.ts';
import type { Failure } from '../protocol/errors.ts';
import type { Settings } from '../protocol/settings.ts';

/** The home's one settings file, as the app sees it: changes from the command line arrive here too. */
export class SettingsStore {
  current: Settings;
  problem?: Failure;
  readonly close: () => void;
  readonly #home: Home;
  readonly #onChange: (before: Settings) => void;

  constructor(home: Home, onChange: (before: Settings) => void) {
    this.#home = home;
    this.#onChange = onChange;
    ({ settings: this.current, problem: this.problem } = loadSettings(home));
    this.close = watchSettings(home, () => this.reload());
  }

  /** Throws, and leaves the file alone, where it is damaged or a value is wrong. */
  change(changes: Partial<Settings>): void {
    updateSettings(
      this.#home,
      () => changes,
      (stored) => {
        this.#open().store = { ...stored };
      },
    );
    this.reload();
  }

  reload(): void {
    const before = this.current;
    ({ settings: this.current, problem: this.problem } = loadSettings(this.#home));
    this.#onChange(before);
  }

  /** Only once the file is known to be sound, because electron-store cannot open one that is not. */
  #open(): Store {
    return new Store({
      cwd: this.#home.root,
      name: basename(this.#home.settingsFile, '.json'),
      configFileMode: PRIVATE_FILE,
      accessPropertiesByDotNotation: false,
      serialize: (stored) => `${JSON.stringify(stored, null, 2)}\n`,
      // It would take any file for UTF-8 without a byte order mark, which is not how Windows saves one.
      deserialize: () => JSON.parse(readText(this.#home.settingsFile) ?? '{}'),
    });
  }
}
