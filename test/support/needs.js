import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const SHARED = join(ROOT, '..', 'shared');

/** The path of a file in the shared samples beside the checkout. Skips the test where they are absent. */
export function sharedFile(context, ...parts) {
  if (!existsSync(SHARED)) context.skip('needs the sample files in ../shared');
  return join(SHARED, ...parts);
}

export function findProgram(name) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** The path of a program on PATH. Skips the test where it is absent. */
export function needProgram(context, name) {
  return findProgram(name) ?? context.skip(`needs ${name}`);
}

/** Skips the test on Windows, which has no signals, shebangs or POSIX file names. */
export function needPosix(context) {
  context.skip(process.platform === 'win32', 'needs a POSIX system');
}
