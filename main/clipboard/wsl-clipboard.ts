/**
 * Windows' clipboard from inside WSL, through Windows PowerShell. WSLg's copy of it has no files and is often missing.
 * All that crosses is base64, so no code page can touch it and no copied text can become a command.
 */
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { promisify } from 'node:util';
import { SightbridgeError } from '../protocol/errors.ts';
import type { ClipboardContents } from './system-clipboard.ts';

const TIMEOUT_MS = 30_000;
const POWERSHELL_FOLDER = String.raw`C:\Windows\System32\WindowsPowerShell\v1.0`;

/** Only single quotes, as double ones would not survive the way into a Windows command line. */
const PREPARE = "$ErrorActionPreference = 'Stop'; Add-Type -AssemblyName System.Windows.Forms, System.Drawing";
const READ = [
  "function Send($kind, $bytes) { [Console]::Out.WriteLine($kind + ' ' + [Convert]::ToBase64String($bytes)) }",
  "foreach ($file in [Windows.Forms.Clipboard]::GetFileDropList()) { Send 'file' ([Text.Encoding]::UTF8.GetBytes($file)) }",
  "$png = [Windows.Forms.Clipboard]::GetData('PNG')",
  'if ($png -isnot [IO.MemoryStream]) { $png = New-Object IO.MemoryStream',
  '$bitmap = [Windows.Forms.Clipboard]::GetImage()',
  'if ($bitmap) { $bitmap.Save($png, [Drawing.Imaging.ImageFormat]::Png) } }',
  "if ($png.Length) { Send 'image' $png.ToArray() }",
];
const WRITE = [
  '$text = [Text.Encoding]::UTF8.GetString([Convert]::FromBase64String([Console]::In.ReadToEnd()))',
  '[Windows.Forms.Clipboard]::SetText($text)',
];

/** Some agent clients start a server without the variable. A container on WSL's kernel has neither sign. */
export function isWsl(): boolean {
  return process.platform === 'linux' && (Boolean(process.env.WSL_DISTRO_NAME) || existsSync('/run/WSL'));
}

/** Fails for a drive that WSL has not mounted; the path then stays as it is, and is refused by name. */
async function mounted(windowsPath: string): Promise<string> {
  return promisify(execFile)('wslpath', ['-u', windowsPath]).then(
    ({ stdout }) => stdout.replace(/\n$/, ''),
    () => windowsPath,
  );
}

async function powershell(statements: string[], input: string = ''): Promise<string> {
  // Many people keep Windows' folders off PATH.
  const PATH = [process.env.PATH, await mounted(POWERSHELL_FOLDER)].join(delimiter);
  const args = ['-NoProfile', '-NonInteractive', '-Sta', '-Command', [PREPARE, ...statements].join('; ')];
  const options = { env: { ...process.env, PATH }, timeout: TIMEOUT_MS, maxBuffer: Infinity };
  try {
    const running = promisify(execFile)('powershell.exe', args, options);
    // A program that did not start is reported below.
    running.child.stdin?.on('error', () => {}).end(input);
    return (await running).stdout;
  } catch {
    throw new SightbridgeError(
      'windows_clipboard_unreachable',
      "Windows' clipboard could not be reached from WSL through powershell.exe.",
      'Try again, and check that powershell.exe runs here ([interop] in /etc/wsl.conf). Or save the image and give its path.',
    );
  }
}

/** Everything is fetched at once, because PowerShell is slow to start. */
export async function fetchWindowsClipboard(): Promise<ClipboardContents> {
  const lines = (await powershell(READ)).split(/\r?\n/);
  const sent = (kind: string): Buffer[] =>
    lines.filter((line) => line.startsWith(`${kind} `)).map((line) => Buffer.from(line.slice(kind.length), 'base64'));
  const [files, [image]] = [sent('file'), sent('image')];
  return {
    offer: async () => ({ formats: [], hasText: false, hasImage: Boolean(image), hasFiles: files.length > 0 }),
    readImage: async () => ({ bytes: image, mediaType: 'image/png' }),
    async readFiles() {
      const paths: string[] = [];
      for (const file of files) paths.push(await mounted(file.toString()));
      return paths;
    },
  };
}

export async function writeWindowsText(text: string): Promise<void> {
  await powershell(WRITE, Buffer.from(text).toString('base64'));
}
