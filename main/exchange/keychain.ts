import type { AsyncEntry } from '@napi-rs/keyring';
import { messageOf, SightbridgeError } from '../protocol/errors.ts';
import type { Home } from './home.ts';

async function withEntry<Value>(
  home: Home,
  engineName: string,
  use: (entry: AsyncEntry) => Promise<Value>,
): Promise<Value> {
  try {
    const keyring = await import('@napi-rs/keyring');
    return await use(new keyring.AsyncEntry('Sightbridge', `${engineName} in ${home.root}`));
  } catch (error) {
    const fix = 'Unlock the keychain, or keep the key in an environment variable and name it with --key-env.';
    throw new SightbridgeError('keychain_unavailable', `The system keychain cannot be used: ${messageOf(error)}`, fix);
  }
}

export async function storeKey(home: Home, engineName: string, key: string): Promise<void> {
  await withEntry(home, engineName, (entry) => entry.setPassword(key));
}

export async function fetchKey(home: Home, engineName: string): Promise<string | undefined> {
  return (await withEntry(home, engineName, (entry) => entry.getPassword())) ?? undefined;
}

export async function removeKey(home: Home, engineName: string): Promise<void> {
  await withEntry(home, engineName, (entry) => entry.deleteCredential());
}
