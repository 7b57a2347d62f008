import { loadFailure } from './load-failure.ts';

export interface Failure {
  /** Stable and in snake_case, for programs and translations. */
  code: string;
  /** The cause. */
  message: string;
  /** What to do about it. */
  fix: string;
}

/** A failure that we can explain to the user. */
export class SightbridgeError extends Error implements Failure {
  readonly code: string;
  readonly fix: string;

  constructor(code: string, message: string, fix: string) {
    super(message);
    this.code = code;
    this.fix = fix;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}

const STORAGE_FAULTS: Record<string, [code: string, cause: string, fix: string]> = {
  ENOSPC: ['disk_full', 'The disk is full', 'Free some space, then try again.'],
  EDQUOT: ['disk_full', 'The disk quota is used up', 'Free some space, then try again.'],
  EROFS: ['not_writable', 'The folder is read-only', 'Make it writable, or set SIGHTBRIDGE_HOME to a folder that is.'],
  EACCES: ['not_writable', 'Permission was denied', 'Make the folder yours, or set SIGHTBRIDGE_HOME to one that is.'],
  EPERM: ['not_writable', 'Permission was denied', 'Make the folder yours, or set SIGHTBRIDGE_HOME to one that is.'],
  ENOTDIR: ['not_writable', 'A file stands where a folder is needed', 'Move it, or set SIGHTBRIDGE_HOME to a folder.'],
};

export function toFailure(error: unknown): Failure {
  if (error instanceof SightbridgeError) return { code: error.code, message: error.message, fix: error.fix };
  const fault = STORAGE_FAULTS[codeOf(error) ?? ''];
  if (fault) return { code: fault[0], message: `${fault[1]} (${messageOf(error)}).`, fix: fault[2] };
  return (
    loadFailure(codeOf(error), messageOf(error)) ?? {
      code: 'internal',
      message: `Sightbridge failed unexpectedly: ${messageOf(error)}`,
      fix: 'Try again. If it fails again, run `sightbridge doctor`.',
    }
  );
}
