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

export function needsPassword(failure?: Failure): boolean {
  return failure?.code === 'password_required' || failure?.code === 'wrong_password';
}

/** For a failure that has come from another thread or process. */
export const errorFrom = ({ code, message, fix }: Failure): SightbridgeError =>
  new SightbridgeError(code, message, fix);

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

const WINDOWS_ONNX_BINDING = /win32[\\/](\w+)[\\/]onnxruntime_binding\.node/;
const ABSENT_PART = /^Could not load the "sharp" module|^Cannot find module .*\.node'/;
const AFTERWARDS = 'Then run `sightbridge stop`, and try again.';

/** Why a native part would not load. The system's own words, such as "Module not found", name neither cause nor fix. */
function loadFailure(code: string | undefined, message: string): Failure | undefined {
  const isRefused = code === 'ERR_DLOPEN_FAILED';
  const [, architecture] = (isRefused && WINDOWS_ONNX_BINDING.exec(message)) || [];
  if (architecture) {
    return {
      code: 'no_visual_cpp',
      message: "Reading pictures needs Microsoft's Visual C++ runtime, which is missing or too old on this Windows.",
      fix: `Run \`winget install Microsoft.VCRedist.2015+.${architecture}\`, or install https://aka.ms/vc14/vc_redist.${architecture}.exe. ${AFTERWARDS}`,
    };
  }
  if (!isRefused && !ABSENT_PART.test(message)) return undefined;
  return {
    code: 'part_not_loaded',
    message: `A part of Sightbridge cannot be loaded on this system: ${message.split(/\r?\n/, 2).join(' ').trim()}`,
    fix:
      'It needs Windows 10, macOS 14 (13.4 on Intel) or Linux with glibc, on x64 or Arm. ' +
      `Install it again on this machine; with npm, add --include=optional. ${AFTERWARDS}`,
  };
}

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
