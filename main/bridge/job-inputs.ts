/** What a request needs from outside its own text: its source, its password, and an engine's key. */
import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt, makeFolder, writeAtomically } from '../exchange/files.ts';
import type { Home } from '../exchange/home.ts';
import { fetchKey } from '../exchange/keychain.ts';
import { takePassword } from '../exchange/passwords.ts';
import { SourceIndex } from '../exchange/source-index.ts';
import { resolveSourcePath } from '../exchange/source-path.ts';
import { checkSourceFile, copySource, placeForSource, removeSource, savedSource } from '../exchange/sources.ts';
import type { AnalysisRequest } from '../protocol/request.ts';
import type { Settings } from '../protocol/settings.ts';
import type { Source } from '../reading/context.ts';
import type { ReadingContext } from '../reading/context.ts';

const PASSWORD_POLL_MS = 100;
const MOST_BYTES_IN_MEMORY = 8 * 1024 * 1024;
const PASSWORD_POLLS = 30;

/** What a bridge that takes the request up again needs to know. */
type Fact = 'source-kept' | 'had-password';

function noteThat(home: Home, id: string, fact: Fact): void {
  attempt(() => {
    makeFolder(home.workFolder(id));
    writeAtomically(join(home.workFolder(id), fact), '');
  });
}

function isNoted(home: Home, id: string, fact: Fact): boolean {
  return existsSync(join(home.workFolder(id), fact));
}

/** Our clients have copied their source in. For a request written by hand, that happens here. */
export async function keepSource(home: Home, id: string, typedPath: string): Promise<string> {
  const saved = savedSource(home, id);
  if (saved && (isNoted(home, id, 'source-kept') || dirname(typedPath).endsWith(join('sources', id)))) return saved;
  // Anything else here is left from an earlier use of this ID, whose result was deleted by hand.
  if (saved) {
    removeSource(home, id);
    new SourceIndex(home).remove(id);
  }
  const path = resolveSourcePath(typedPath);
  checkSourceFile(path);
  const copy = placeForSource(home, id, path);
  await copySource(path, copy);
  noteThat(home, id, 'source-kept');
  return copy;
}

/** A password dies with the bridge that took it. After a crash, a client that still waits offers it again. */
export async function collectPassword(home: Home, id: string): Promise<string | undefined> {
  let password = takePassword(home, id);
  for (let polls = 0; password === undefined && polls < PASSWORD_POLLS && isNoted(home, id, 'had-password'); polls++) {
    await sleep(PASSWORD_POLL_MS);
    password = takePassword(home, id);
  }
  if (password !== undefined) noteThat(home, id, 'had-password');
  return password;
}

/** Only a variable that the settings name is read, because the bridge may have inherited an agent's own key. */
export async function keyFor(home: Home, settings: Settings, engineName: string): Promise<string | undefined> {
  const engine = settings.engines[engineName];
  if (engine?.keyEnv) return process.env[engine.keyEnv] || undefined;
  return engine?.keyInKeychain ? fetchKey(home, engineName) : undefined;
}

/** A large file is read as its pages are, so that memory does not grow with the length of a scan. */
export async function loadSource(path: string): Promise<Source['bytes']> {
  const { size } = await stat(path);
  if (size <= MOST_BYTES_IN_MEMORY) return readFile(path);
  return {
    length: size,
    subarray(start, end) {
      const piece = Buffer.allocUnsafeSlow(Math.max(0, Math.min(end, size) - start));
      const file = openSync(path, 'r');
      try {
        return piece.subarray(0, readSync(file, piece, 0, piece.length, start));
      } finally {
        closeSync(file);
      }
    },
  };
}

export function weightsPlaces(home: Home, { weightsFolder }: Settings): ReadingContext['weights'] {
  return { weightsFolder, modelsFolder: home.models };
}

/** The earlier file of a comparison. It is read where it lies, and not copied. */
export async function loadEarlier({ before = '' }: AnalysisRequest, password?: string): Promise<Source> {
  const path = resolveSourcePath(before);
  checkSourceFile(path);
  return { name: basename(path), bytes: await loadSource(path), password };
}
