/** What a request needs from outside its own text: its source, its password, and an engine's key. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt, makeFolder, writeAtomically } from '../exchange/files.ts';
import type { Home } from '../exchange/home.ts';
import { fetchKey } from '../exchange/keychain.ts';
import { takePassword } from '../exchange/passwords.ts';
import { checkSourceFile, copySource, placeForSource, resolveSourcePath, savedSource } from '../exchange/sources.ts';
import type { Settings } from '../protocol/settings.ts';

const PASSWORD_POLL_MS = 100;
const PASSWORD_POLLS = 30;

/** Our clients have copied their source in. For a request written by hand, that happens here. */
export async function keepSource(home: Home, id: string, typedPath: string): Promise<string> {
  const saved = savedSource(home, id);
  if (saved) return saved;
  const path = resolveSourcePath(typedPath);
  checkSourceFile(path);
  const copy = placeForSource(home, id, path);
  await copySource(path, copy);
  return copy;
}

/** A password dies with the bridge that took it. After a crash, a client that still waits offers it again. */
export async function collectPassword(home: Home, id: string): Promise<string | undefined> {
  const hadPassword = join(home.workFolder(id), 'had-password');
  let password = takePassword(home, id);
  for (let polls = 0; password === undefined && polls < PASSWORD_POLLS && existsSync(hadPassword); polls++) {
    await sleep(PASSWORD_POLL_MS);
    password = takePassword(home, id);
  }
  if (password !== undefined) {
    attempt(() => {
      makeFolder(home.workFolder(id));
      writeAtomically(hadPassword, '');
    });
  }
  return password;
}

/** Only a variable that the settings name is read, because the bridge may have inherited an agent's own key. */
export async function keyFor(home: Home, settings: Settings, engineName: string): Promise<string | undefined> {
  const engine = settings.engines[engineName];
  if (engine?.keyEnv) return process.env[engine.keyEnv] || undefined;
  return engine?.keyInKeychain ? fetchKey(home, engineName) : undefined;
}
