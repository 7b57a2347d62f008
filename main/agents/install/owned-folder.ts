/** A folder among another program's files that we made, and that can be taken away without a trace. */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { writeFileSync } from 'atomically';
import { removeIfEmpty } from '../../exchange/files.ts';
import { SightbridgeError } from '../../protocol/errors.ts';
import { VERSION } from '../../protocol/install.ts';

const RECORD_FILE = '.sightbridge.json';
const RECORD_VERSION = 1;

export type InstallState = 'absent' | 'installed' | 'stale';
/** Contents by path from the folder. One that a client wants elsewhere starts with `..`. */
export type Files = Record<string, string>;

interface InstallRecord {
  /** The Sightbridge home that this install serves. */
  home?: string;
  /** The version of Sightbridge that wrote it. The first releases left it out. */
  release?: string;
  /** Files and folders outside it that exist only because of it. */
  created?: string[];
  /** How many of the objects round our entry in the client's settings exist only because of it. */
  addedLevels?: number;
}

export function textIfPresent(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

export function filesUnder(root: string, folder: string = root): Files {
  return Object.assign(
    {},
    ...readdirSync(folder, { withFileTypes: true }).map((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesUnder(root, path) : { [relative(root, path)]: readFileSync(path, 'utf8') };
    }),
  );
}

/** The path, if it is missing, and those of its parents that are. */
function missingUpFrom(path: string): string[] {
  return existsSync(path) || dirname(path) === path ? [] : [path, ...missingUpFrom(dirname(path))];
}

export function folderTaken(path: string, action: string): SightbridgeError {
  return new SightbridgeError(
    'folder_taken',
    `${path} exists, and Sightbridge did not make it.`,
    `Move or delete it, then ${action} again.`,
  );
}

export class OwnedFolder {
  readonly #recordPath: string;

  constructor(readonly path: string) {
    this.#recordPath = join(path, RECORD_FILE);
  }

  record(): InstallRecord {
    try {
      return { ...JSON.parse(readFileSync(this.#recordPath, 'utf8')) };
    } catch {
      return {};
    }
  }

  exists(): boolean {
    return existsSync(this.#recordPath);
  }

  state(files: Files): InstallState {
    if (!this.exists()) return 'absent';
    return Object.entries(files).every(([name, text]) => textIfPresent(join(this.path, name)) === text)
      ? 'installed'
      : 'stale';
  }

  /** Replaces file by file, because a client may be running from the folder. `others` are about to be written too. */
  write(home: string, files: Files, others: string[] = [], addedLevels?: number): void {
    if (!this.exists() && existsSync(this.path) && readdirSync(this.path).length > 0)
      throw folderTaken(this.path, 'install');
    const outside = Object.keys(files)
      .filter((name) => name.startsWith('..'))
      .map((name) => join(this.path, name));
    const taken = !this.exists() && outside.find(existsSync);
    if (taken) throw folderTaken(taken, 'install');
    const earlier = this.record();
    const created = new Set([
      ...(earlier.created ?? []),
      ...[dirname(this.path), ...outside, ...others].flatMap(missingUpFrom),
    ]);
    const record = {
      version: RECORD_VERSION,
      home,
      release: VERSION,
      created: [...created],
      addedLevels: addedLevels || earlier.addedLevels,
    };
    mkdirSync(this.path, { recursive: true });
    writeFileSync(this.#recordPath, JSON.stringify(record));
    for (const [name, text] of Object.entries(files)) {
      writeFileSync(join(this.path, name), text, { mode: name.startsWith('bin/') ? 0o755 : 0o644 });
    }
  }

  /** Whatever else has been put in the folder stays. */
  remove(files: Files): void {
    if (!this.exists()) return;
    const { created = [] } = this.record();
    const paths = [...Object.keys(files), RECORD_FILE].map((name) => join(this.path, name));
    for (const path of paths) rmSync(path, { force: true });
    const parentsOf = (path: string): string[] =>
      path.startsWith(this.path + sep) ? [dirname(path), ...parentsOf(dirname(path))] : [];
    for (const path of [...paths.flatMap(parentsOf), ...created].sort((a, b) => b.length - a.length))
      removeIfEmpty(path);
  }
}
