/** Decides whether a folder may be the home: it is ours already, or holds nothing of anyone else's. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SightbridgeError } from '../protocol/errors.ts';
import { DEFAULT_SETTINGS } from '../protocol/settings.ts';
import { attempt, isTemporary, listFolder, namesIn, readJson, readText, statOf, writeOnce } from './files.ts';
import { holdsRequest } from './typed-files.ts';

const MARK = '.sightbridge-home';
/** What file managers and file systems leave in any folder. */
const LITTER = /^(?:\.DS_Store|\._.*|\.localized|\.directory|Thumbs\.db|desktop\.ini|lost\+found)$/i;
const MOST_RESULTS_TRIED = 20;
const MOST_NAMED = 3;

/** Release 0.1.0 left no mark, but it made these folders, which a copy of its home may lack where they were empty. */
function isFromFirstRelease(root: string): boolean {
  if (['bridge', 'sight-tests'].every((name) => statOf(join(root, name))?.isDirectory())) return true;
  if (readJson<{ instance?: string }>(join(root, 'heartbeat.json'))?.instance && existsSync(join(root, 'bridge')))
    return true;
  return listFolder(join(root, 'results'))
    .filter((name) => name.endsWith('.json'))
    .slice(0, MOST_RESULTS_TRIED)
    .some((name) => {
      const { id, leftMachine } = readJson<{ id?: string; leftMachine?: boolean }>(join(root, 'results', name)) ?? {};
      return name === `${id}.json` && typeof leftMachine === 'boolean';
    });
}

/** A damaged settings file counts as ours too. Every result then warns of it. */
function holdsOurSettings(path: string): boolean {
  const keys = [...(attempt(() => readText(path)) ?? '').matchAll(/"([^"]{1,80})" ?:/g)].map(([, key]) => key);
  return keys.length === 0 || keys.some((key) => Object.hasOwn(DEFAULT_SETTINGS, key)) || keys.join() === 'version';
}

const contentsOf = (folder: string): string[] =>
  namesIn(folder).filter((name) => !LITTER.test(name) && !isTemporary(name));

/** What is neither an empty folder of ours, nor something that the manual has people write by hand. */
function strangersIn(root: string, folders: string[]): string[] {
  return contentsOf(root).flatMap((name) => {
    const path = join(root, name);
    if (name === 'settings.json') return holdsOurSettings(path) ? [] : [name];
    if (!folders.includes(path) || !statOf(path)?.isDirectory()) return [name];
    const isForUs = (file: string): boolean =>
      name === 'inbox' && (file.endsWith('.password') || holdsRequest(join(path, file)));
    return contentsOf(path)
      .filter((file) => !isForUs(file))
      .map((file) => join(name, file));
  });
}

export const isMarkedAsHome = (root: string): boolean => existsSync(join(root, MARK));

/** Marks the folder as a home, or throws before anything in it has been touched. */
export function adoptFolder(root: string, folders: string[]): void {
  const mark = join(root, MARK);
  if (existsSync(mark)) return;
  const strangers = isFromFirstRelease(root) ? [] : strangersIn(root, folders);
  // Another client may have marked the folder and begun to fill it meanwhile.
  if (strangers.length > 0 && !existsSync(mark)) {
    const named = strangers
      .slice(0, MOST_NAMED)
      .map((name) => JSON.stringify(name))
      .join(', ');
    const more = strangers.length > MOST_NAMED ? ` and ${strangers.length - MOST_NAMED} more` : '';
    const message = `${root} is not a Sightbridge folder: it holds files that Sightbridge did not write (${named}${more}).`;
    throw new SightbridgeError(
      'foreign_home',
      message,
      'Set SIGHTBRIDGE_HOME to a new or empty folder. Nothing in this one was changed.',
    );
  }
  writeOnce(mark, 'Sightbridge keeps its requests and results in this folder.\n');
}
