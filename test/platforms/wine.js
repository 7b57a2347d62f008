/** A Windows 10 with no Visual C++ runtime, played by Wine. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram, ROOT } from '../support/needs.js';

/** Node for Windows and Microsoft's C++ runtime, from conda-forge. `.ci/run` puts them here. */
export const WINDOWS_PROGRAMS = join(ROOT, '.cache', 'windows');
const LIMIT_MS = 400_000;
const VISUAL_CPP = 'msvcp140,msvcp140_1,msvcp140_atomic_wait,vcruntime140,vcruntime140_1';
/** Wine 8 lacks this DLL, which Rust programs ask for random numbers. */
const RANDOM_NUMBERS = 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n';

export function whyNoWine() {
  const missing = ['wine', 'wineserver', 'ld'].filter((name) => !findProgram(name));
  if (missing.length > 0) return `needs ${missing.join(', ')}`;
  return existsSync(join(WINDOWS_PROGRAMS, 'node.exe')) ? undefined : 'needs Node for Windows, as .ci/run installs it';
}

export class Wine {
  #folder;
  #env;

  constructor(folder) {
    this.#folder = folder;
    this.#env = {
      PATH: process.env.PATH,
      HOME: folder,
      LC_ALL: 'C.UTF-8',
      WINEPREFIX: join(folder, 'wine'),
      WINEDEBUG: '-all',
      // Wine's own C++ runtime is turned off, so that only a shipped one can load.
      WINEDLLOVERRIDES: `mscoree,mshtml,winemenubuilder.exe=;${VISUAL_CPP}=n`,
    };
  }

  /** Where a path on drive C is on this machine. */
  local(windowsPath) {
    return join(this.#env.WINEPREFIX, 'drive_c', ...windowsPath.split('\\').slice(1));
  }

  async install() {
    await this.#run('wine', ['winecfg', '-v', 'win10']);
    const exports = join(this.#folder, 'random.def');
    writeFileSync(exports, RANDOM_NUMBERS);
    const library = this.local('C:\\windows\\system32\\bcryptprimitives.dll');
    await promisify(execFile)('ld', ['-m', 'i386pep', '--shared', '--entry=0', exports, '-o', library]);
  }

  /** The session lasts until the next one, so a bridge or a copy outlives the command that made it. */
  async signIn(user) {
    await this.shutDown();
    this.#env.USER = user;
    await this.#run('wineserver', [`--persistent=${LIMIT_MS / 1000}`]);
    await this.#run('wine', ['wineboot']);
  }

  async shutDown() {
    for (const flag of ['--kill', '--wait']) await this.#run('wineserver', [flag]);
  }

  /** Gives what the program printed. */
  async run(program, ...args) {
    const { code, output } = await this.#run('wine', [program, ...args]);
    if (code !== 0) throw new Error(`${program} ended with ${code}:\n${output}`);
    return output;
  }

  /** Node under Wine cannot use a Unix pipe, so its output goes to a file. */
  async #run(program, args) {
    const path = join(mkdtempSync(join(this.#folder, 'run-')), 'output');
    const file = openSync(path, 'w');
    const options = { cwd: this.#folder, env: this.#env, stdio: ['ignore', file, file], timeout: LIMIT_MS };
    const [code] = await once(spawn(program, args, options), 'exit');
    closeSync(file);
    return { code, output: readFileSync(path, 'utf8') };
  }
}
