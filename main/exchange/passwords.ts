/** A PDF's password travels beside its request, and is on the disk only until the bridge takes it. */
import { attempt, move, remove, unless, writeAtomically } from './files.ts';
import type { Home } from './home.ts';
import { readTypedFile } from './typed-files.ts';

export function offerPassword(home: Home, id: string, password: string): void {
  // The line end is ours, so a password that ends in one survives `takePassword`.
  writeAtomically(home.passwordFile(id), `${password}\r\n`);
}

export function withdrawPassword(home: Home, id: string): void {
  remove(home.passwordFile(id));
}

/** For a request that is answered under another ID than it came with. Most have no password. */
export function readdressPassword(home: Home, from: string, to: string): void {
  attempt(() => move(home.passwordFile(from), home.passwordFile(to)));
}

export function takePassword(home: Home, id: string): string | undefined {
  const text = unless(['ENOENT'], () => readTypedFile(home.passwordFile(id), 'password file'));
  if (text !== undefined) withdrawPassword(home, id);
  return text?.replace(/\r?\n$/, '');
}
