/** Why a native part would not load. The system's own words, such as "Module not found", name neither cause nor fix. */
import type { Failure } from './errors.ts';

const WINDOWS_ONNX_BINDING = /win32[\\/](\w+)[\\/]onnxruntime_binding\.node/;
const ABSENT_PART = /^Could not load the "sharp" module|^Cannot find module .*\.node'/;
const AFTERWARDS = 'Then run `sightbridge stop`, and try again.';

export function loadFailure(code: string | undefined, message: string): Failure | undefined {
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
