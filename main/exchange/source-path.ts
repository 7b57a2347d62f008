/** The file that someone means by what they typed, pasted or dragged. */
import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SightbridgeError } from '../protocol/errors.ts';
import { attempt, namesIn } from './files.ts';
import { expandTilde } from './home.ts';
import { pathInWsl, WINDOWS_PATH } from './windows-paths.ts';

const ON_WINDOWS = process.platform === 'win32';
const LONGEST_PATH = 4096;

/** Equal for names that look alike. macOS puts a narrow space in a screenshot's name, and stores accents apart. */
const lookOf = (name: string): string =>
  name
    .normalize('NFC')
    .replace(/\p{Zs}/gu, ' ')
    .replace(/[\u200e\u200f\u202a-\u202e]/g, '');

/** Finds files by how their names look. It lists each folder once, so keep one for a batch of names and no longer. */
export class LookAlikeFinder {
  readonly #folders = new Map<string, Map<string, string[]>>();

  /** The path itself where it exists, else those that differ from it only in ways that cannot be seen. */
  find(path: string): string[] {
    if (existsSync(path)) return [path];
    if (dirname(path) === path || path.length > LONGEST_PATH) return [];
    return this.find(dirname(path)).flatMap((folder) => this.#pathsByLook(folder).get(lookOf(basename(path))) ?? []);
  }

  #pathsByLook(folder: string): Map<string, string[]> {
    let paths = this.#folders.get(folder);
    if (paths) return paths;
    this.#folders.set(folder, (paths = new Map()));
    for (const name of attempt(() => namesIn(folder)) ?? [])
      paths.set(lookOf(name), [...(paths.get(lookOf(name)) ?? []), join(folder, name)]);
    return paths;
  }
}

export function withoutShellEscapes(path: string): string {
  return path.replace(/\\(\W)/g, '$1');
}

/** As it stands, then as a shell would take it. Explorer's "Copy as path" adds quotes, and its dialogs a hidden mark. */
function spellingsOf(typed: string): string[] {
  const bare = typed
    .replace(/^\u202a/, '')
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2');
  if (ON_WINDOWS) return [typed, bare];
  const translated = pathInWsl(bare);
  if (translated) return [translated];
  // A container on WSL has no `wslpath`, but may have the drives.
  const [, drive] = WINDOWS_PATH.exec(bare) ?? [];
  const underWsl = drive ? [`/mnt/${drive.toLowerCase()}${bare.slice(2).replaceAll('\\', '/')}`] : [];
  return [typed, bare, withoutShellEscapes(bare), ...underWsl];
}

function absolute(path: string, folder?: string): string | undefined {
  return isAbsolute(path) ? path : folder && join(folder, path);
}

function fromUrl(url: string): string {
  const path = attempt(() => fileURLToPath(url));
  if (path) return pathInWsl(path.slice(1)) ?? path;
  throw new SightbridgeError(
    'url_refused',
    'Sightbridge reads local files, not URLs.',
    'Download it first, then give its path.',
  );
}

/** A relative path needs a folder to start from. Where no file matches, gives the path as it was typed. */
export function resolveSourcePath(typed: string, folder?: string): string {
  const spellings = /^[a-z][a-z0-9+.-]+:\/\//i.test(typed) ? [fromUrl(typed)] : spellingsOf(typed);
  const paths = spellings.flatMap((spelling) => absolute(expandTilde(spelling), folder) ?? []);
  const finder = new LookAlikeFinder();
  for (const path of paths) {
    const matches = finder.find(path);
    if (matches.length === 1) return matches[0];
    if (matches.length === 0) continue;
    const message = `${matches.length} files have a name that looks like "${typed}". They differ in their kind of space or accent.`;
    throw new SightbridgeError('ambiguous_path', message, 'Rename one of them, or paste its exact path.');
  }
  if (!ON_WINDOWS && spellings.some((spelling) => WINDOWS_PATH.test(spelling))) {
    const message = `"${typed}" is a Windows path, and this is ${process.platform === 'darwin' ? 'macOS' : 'Linux'}.`;
    throw new SightbridgeError('windows_path', message, 'Copy the file to this machine, and give its path here.');
  }
  if (paths.length > 0) return paths[0];
  throw new SightbridgeError(
    'relative_path',
    `The path ${JSON.stringify(typed)} is relative.`,
    'Give an absolute path, or one that starts with ~.',
  );
}
