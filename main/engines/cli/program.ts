/** Finds and runs an agent's program, without a shell. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../protocol/errors.ts';
import { quote } from '../quote.ts';
import { EngineError, MAX_REPLY_BYTES, replyTooLarge } from '../vision-engine.ts';
import { loginPath } from './login-path.ts';

const ON_WINDOWS = process.platform === 'win32';
const EXTENSIONS = ON_WINDOWS ? ['.exe', '.cmd'] : [''];
/** A grandchild may hold the pipes open for ever, so the output gets only this long after the exit. */
const DRAIN_MS = 500;

export interface Launch {
  command: string;
  args: string[];
  input: string;
  folder: string;
  env: NodeJS.ProcessEnv;
}

export interface Output {
  stdout: string;
  stderr: string;
}

function cannotStart(command: string, cause: string): EngineError {
  const fix = 'Install it, or add the engine again with --command and the full path of its program.';
  const message = `The program ${quote(command)} could not be started: ${cause}.`;
  return new EngineError({ code: 'engine_not_installed', message, fix }, { unsent: true });
}

function locate(command: string, path: string): string | undefined {
  const onPath = path
    .split(delimiter)
    .filter(Boolean)
    .flatMap((folder) =>
      ['', ...EXTENSIONS].slice(command.includes('.') ? 0 : 1).map((end) => join(folder, command + end)),
    );
  const candidates = basename(command) === command ? onPath : [command.replace(/^~(?=[\\/])/, homedir())];
  return candidates.find(existsSync);
}

/** The program, and the PATH to run it with. npm's programs look there for `node`, so ours comes last. */
async function findProgram(command: string): Promise<{ found: string; path: string }> {
  const ownPath = process.env.PATH ?? '';
  const path = locate(command, ownPath) ? ownPath : ((await loginPath()) ?? ownPath);
  const found = locate(command, path);
  if (!found) throw cannotStart(command, 'it was not found');
  return { found, path: [path, dirname(process.execPath)].filter(Boolean).join(delimiter) };
}

/** npm installs a `.cmd` on Windows, which only a shell can run, so this starts what the `.cmd` would start. */
function behindShim(shim: string): string {
  const [, target] = /"%(?:dp0%|~dp0)\\?([^"]+)"\s+%\*/i.exec(readFileSync(shim, 'utf8')) ?? [];
  if (!target) throw cannotStart(shim, 'it is a batch file that needs a shell');
  return join(dirname(shim), ...target.split('\\'));
}

function programFor(found: string): string[] {
  if (!/\.(?:cmd|bat)$/i.test(found)) return /\.[cm]?js$/i.test(found) ? [process.execPath, found] : [found];
  const target = behindShim(found);
  return /\.exe$/i.test(target) ? [target] : [process.execPath, target];
}

/** Launchers such as Codex's do their work in a child of their own, so the whole group is ended. */
function endGroup(pid: number): void {
  if (ON_WINDOWS)
    spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true }).on('error', () => undefined);
  else process.kill(-pid, 'SIGKILL');
}

export async function runProgram({ command, args, input, folder, env }: Launch, signal: AbortSignal): Promise<Output> {
  const { found, path } = await findProgram(command);
  const [file, ...script] = programFor(found);
  const child = spawn(file, [...script, ...args], {
    cwd: folder,
    env: { ...env, PATH: path },
    windowsHide: true,
    detached: !ON_WINDOWS,
  });
  await once(child, 'spawn').catch((error) => {
    throw cannotStart(command, messageOf(error));
  });
  const output: Output = { stdout: '', stderr: '' };
  const closed = new Promise((resolve) => child.on('close', resolve));
  const overflow = new AbortController();
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => {
      if (output[name].length > MAX_REPLY_BYTES) overflow.abort(replyTooLarge());
      else output[name] += text;
    });
  }
  // A program that ends without reading says why in its output.
  child.stdin.on('error', () => undefined).end(input);
  try {
    await once(child, 'exit', { signal: AbortSignal.any([signal, overflow.signal]) });
    await Promise.race([closed, sleep(DRAIN_MS)]);
    overflow.signal.throwIfAborted();
    return output;
  } catch (error) {
    throw overflow.signal.reason ?? error;
  } finally {
    if (child.pid && child.exitCode === null && child.signalCode === null) endGroup(child.pid);
    child.stdout.destroy();
    child.stderr.destroy();
  }
}
