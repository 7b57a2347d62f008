/** The file that someone saves to. It is written whole or not at all, and is never the source. */
import { readFileSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { writeFileSync } from 'atomically';
import { codeOf, SightbridgeError } from '../protocol/errors.ts';
import { SAVE_FORMATS, type SaveFormat } from '../protocol/save-formats.ts';
import { statOf } from './files.ts';
import { expandTilde } from './home.ts';
import { pathInWsl } from './windows-paths.ts';

export interface SaveTarget {
  path: string;
  format: SaveFormat;
}

const WRITE_FAULTS: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EROFS: 'the folder is read-only',
  EACCES: 'permission was denied',
  EPERM: 'it is open in another program, or permission was denied',
  EBUSY: 'it is open in another program',
};

function cannotSave(path: string, cause: string): SightbridgeError {
  return new SightbridgeError(
    'cannot_save',
    `"${path}" cannot be saved: ${cause}.`,
    'Put that right, or choose another place.',
  );
}

export function parseSaveTarget(typed: string): SaveTarget {
  const format = SAVE_FORMATS.find((known) => extname(typed).toLowerCase() === `.${known}`);
  if (format) return { path: pathInWsl(typed) ?? resolve(expandTilde(typed)), format };
  const message = `The name must end in one of ${SAVE_FORMATS.map((known) => `.${known}`).join(', ')}.`;
  throw new SightbridgeError('bad_save_format', message, 'The ending chooses the format.');
}

/** The source is known by its bytes, since a result does not keep its path, and a link gives it a second one. */
export function checkSaveTarget({ path }: SaveTarget, sourcePath: string | undefined): void {
  if (!statOf(dirname(path))?.isDirectory()) throw cannotSave(path, 'its folder does not exist');
  const existing = statOf(path);
  if (existing && !existing.isFile()) throw cannotSave(path, 'it is a folder or a device');
  if (!existing || !sourcePath || existing.size !== statOf(sourcePath)?.size) return;
  if (readFileSync(path).equals(readFileSync(sourcePath)))
    throw new SightbridgeError(
      'save_over_source',
      `"${path}" is the source, which is never overwritten.`,
      'Choose another name.',
    );
}

export function writeTarget({ path }: SaveTarget, data: string | Uint8Array): void {
  try {
    writeFileSync(path, data);
  } catch (error) {
    throw cannotSave(path, WRITE_FAULTS[codeOf(error) ?? ''] ?? `the system answered ${codeOf(error)}`);
  }
}
