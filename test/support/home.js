import { spawn } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { retrying } from '../../main/exchange/files.ts';
import { Home } from '../../main/exchange/home.ts';
import { stopBridge } from '../../main/supervisor/lifecycle.ts';
import { ROOT } from './needs.js';

export const CLI = join(ROOT, 'dist', 'node', 'sightbridge.js');
const CLI_LIMIT_MS = 600_000;

/** A fresh exchange folder, and the real command to use on it. */
export class TestHome {
  constructor(command = CLI) {
    this.command = command;
    /** Holds the home, and is the user's own home folder for the commands. */
    this.folder = realpathSync(mkdtempSync(join(tmpdir(), 'sightbridge-test-')));
    this.root = join(this.folder, 'home');
    this.paths = new Home(this.root);
    const { PATH, SystemRoot } = process.env;
    this.env = { PATH, SystemRoot, HOME: this.folder, USERPROFILE: this.folder, SIGHTBRIDGE_HOME: this.root };
  }

  cli(args, { input, env } = {}) {
    const child = spawn(process.execPath, [this.command, ...args], {
      cwd: this.folder,
      env: { ...this.env, ...env },
      timeout: CLI_LIMIT_MS,
    });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    child.stdin.on('error', () => {}).end(input);
    return new Promise((resolve, reject) =>
      child.on('error', reject).on('close', (code) => resolve({ code, ...output })),
    );
  }

  async look(file, ...flags) {
    const { stdout, stderr } = await this.cli(['look', file, '--json', '--timeout', '170', ...flags]);
    if (!stdout) throw new Error(`look printed nothing: ${stderr}`);
    return JSON.parse(stdout);
  }

  async pid() {
    return JSON.parse((await this.cli(['status', '--json'])).stdout).bridge.pid;
  }

  /** Makes a file outside the home, and gives its path. */
  write(name, data) {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, data);
    return path;
  }

  /** The files in the home that hold this text or these bytes. */
  filesContaining(needle) {
    return readdirSync(this.root, { recursive: true })
      .map((name) => join(this.root, name))
      .filter((path) => {
        try {
          return readFileSync(path).includes(needle);
        } catch (error) {
          // The last is the socket by which a second start finds the app.
          if (['EISDIR', 'ENOENT', 'ENXIO'].includes(error.code)) return false;
          throw error;
        }
      });
  }

  async dispose() {
    if (existsSync(this.paths.bridge)) await stopBridge(this.paths);
    // A bridge that was still starting when its app was killed may write its first heartbeat meanwhile.
    retrying(() => rmSync(this.folder, { recursive: true, force: true }), ['ENOTEMPTY', 'EBUSY', 'EPERM']);
  }
}

export function scratchHome(context) {
  const home = new TestHome();
  context.onTestFinished(() => home.dispose());
  return home;
}
