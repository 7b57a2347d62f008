/** A PDF's password travels beside its request, and is on the disk only until the bridge takes it. */
import { join } from 'node:path';
import { readText, remove, writeAtomically } from './files.ts';
import type { Home } from './home.ts';

export const PASSWORD_SUFFIX = '.password';

function passwordFile(home: Home, id: string): string {
  return join(home.inbox, id + PASSWORD_SUFFIX);
}

export function offerPassword(home: Home, id: string, password: string): void {
  // The line end is ours, so a password that ends in one survives `takePassword`.
  writeAtomically(passwordFile(home, id), `${password}\r\n`);
}

export function withdrawPassword(home: Home, id: string): void {
  remove(passwordFile(home, id));
}

export function takePassword(home: Home, id: string): string | undefined {
  const text = readText(passwordFile(home, id));
  if (text !== undefined) withdrawPassword(home, id);
  return text?.replace(/\r?\n$/, '');
}
