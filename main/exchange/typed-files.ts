/** Requests and passwords, which people and their scripts save in whatever way their tools do. */
import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { decodeText } from '../protocol/decode-text.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import { hasRequestHeader } from '../protocol/request-text.ts';
import { MAX_REQUEST_BYTES } from '../protocol/request.ts';
import { attempt, statOf } from './files.ts';

/** Refuses another encoding, such as GBK, since its text would be misread without a word. */
export function readTypedFile(path: string, what: 'request' | 'password file'): string {
  if ((statOf(path)?.size ?? 0) > MAX_REQUEST_BYTES) {
    const message = `The ${what} is larger than ${MAX_REQUEST_BYTES / 1024} KB.`;
    throw new SightbridgeError('bad_request', message, 'Shorten it. An image goes in as a path, on the "file" line.');
  }
  const bytes = readFileSync(path);
  const text = decodeText(bytes);
  const misread = text.search(isUtf8(bytes) ? /\0/ : /[\0\ufffd]/);
  if (misread < 0) return text;
  const line = text.slice(0, misread).split('\n').length;
  throw new SightbridgeError('bad_request', `Line ${line}: The ${what} is not UTF-8 text.`, 'Save it as UTF-8.');
}

function headOf(path: string, size: number): string {
  const head = Buffer.allocUnsafe(Math.min(size, MAX_REQUEST_BYTES));
  const file = openSync(path, 'r');
  try {
    return decodeText(head.subarray(0, readSync(file, head)));
  } finally {
    closeSync(file);
  }
}

/** Whether a file is addressed to Sightbridge, however faulty the rest of it is. */
export function holdsRequest(path: string): boolean {
  const stats = statOf(path);
  return stats?.isFile() === true && hasRequestHeader(attempt(() => headOf(path, stats.size)) ?? '');
}
