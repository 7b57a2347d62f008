/** Where a copy is fetched from the program that holds it, that program may stall or send without end. */
import { SightbridgeError } from '../protocol/errors.ts';

/** An owner may have to encode a large photograph before it can answer. */
export const LONGEST_SILENCE_MS = 10_000;
const MAX_MEGABYTES = 512;
export const MAX_COPY_BYTES = MAX_MEGABYTES * 1024 * 1024;

export function ownerSilent(): SightbridgeError {
  const message = 'The program that holds the clipboard does not answer.';
  return new SightbridgeError('clipboard_silent', message, 'Copy the image again.');
}

export function copyTooLarge(): SightbridgeError {
  const message = `The clipboard holds more than ${MAX_MEGABYTES} MB.`;
  return new SightbridgeError('clipboard_too_large', message, 'Save the image to a file, and read that.');
}
