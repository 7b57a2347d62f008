/** Small files by which clients tell the bridge, and each other, what they want. */
import { join } from 'node:path';
import { readText, remove, statOf, writeAtomically } from './files.ts';
import type { Home } from './home.ts';

/**
 * `stopped`: the user ran `stop`. `retire`: the instance named in it should make way for a newer release.
 * `app`: renewed while the tray app runs.
 */
type Sign = 'stopped' | 'retire' | 'app';

export function raiseSign(home: Home, sign: Sign, text: string = ''): void {
  writeAtomically(join(home.bridge, sign), text);
}

export function lowerSign(home: Home, sign: Sign): void {
  remove(join(home.bridge, sign));
}

export function readSign(home: Home, sign: Sign): string | undefined {
  return readText(join(home.bridge, sign));
}

export function signRaisedAt(home: Home, sign: Sign): number | undefined {
  return statOf(join(home.bridge, sign))?.mtimeMs;
}
