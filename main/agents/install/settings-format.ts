/** How our entry goes into a client's settings file. Edits are made to the text, so comments and order stay. */
import { SightbridgeError } from '../../protocol/errors.ts';

export type ServerEntry = Record<string, unknown>;

/** Each throws `UnusableSettings`. */
export interface SettingsFormat {
  ourServer(text: string): ServerEntry | undefined;
  withOurServer(text: string, start: ServerEntry, defaults?: ServerEntry): string;
  /** `addedLevels` is what `missingLevels` gave before the install. */
  withoutOurServer(text: string, addedLevels?: number): string;
  /** How many of the objects round our entry would have to be made. */
  missingLevels?(text: string): number;
  /** What we can read in the text and the client cannot. */
  clientRefusal?(text: string): string | undefined;
}

/** Its words never quote the file, which may hold keys. */
export class UnusableSettings extends Error {
  readonly #remedy: string;

  constructor(fault: string, remedy: string) {
    super(fault);
    this.#remedy = remedy;
  }

  in(path: string): SightbridgeError {
    const message = `${path} ${this.message}. It was left as it is.`;
    return new SightbridgeError('bad_client_config', message, `${this.#remedy}, then try again.`);
  }
}

export const unreadableAt = (line: number | undefined, cause: string): UnusableSettings =>
  new UnusableSettings(`cannot be read at line ${line}: ${cause}`, 'Correct that line');

export const uneditable = (remedy: string): UnusableSettings =>
  new UnusableSettings('lists its MCP servers in a form that Sightbridge cannot edit safely', remedy);
