/** The readers that are compared. Each is `{ name, read(path), peakMegabytes(), close() }`. Memory is read as Linux gives it. */
import { execFile, fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { NO_TELEMETRY } from '../../main/protocol/telemetry.ts';
import { TestHome } from '../../test/support/home.js';
import { findProgram, ROOT } from '../../test/support/needs.js';

const run = promisify(execFile);
const GUTEN = '@gutenye/ocr-node';
const GUTEN_VERSION = '1.4.8';
const PEERS = join(ROOT, '.cache', 'peers');

const megabytes = (kibibytes) => (Number(kibibytes) * 1024) / 1e6;
const peakOf = (pid) => megabytes(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);

/** A whole `look` process, against a bridge that stays up. */
export function openSightbridge() {
  const home = new TestHome();
  return {
    name: 'Sightbridge',
    env: home.env,
    async read(path, flags = ['--no-cache']) {
      const { code, stdout, stderr } = await home.cli(['look', path, '--plain', '--depth', 'ocr', ...flags]);
      if (code !== 0) throw new Error(`look failed on ${path}: ${stderr}`);
      return stdout;
    },
    peakMegabytes: async () => peakOf(await home.pid()),
    close: () => home.dispose(),
  };
}

/** A whole process for each file, told the language of the true text. */
export function openTesseract() {
  const time = findProgram('time');
  if (!time || !findProgram('tesseract'))
    throw new Error("The benchmark needs Debian's time, tesseract-ocr and tesseract-ocr-chi-sim.");
  let peak = 0;
  return {
    name: 'Tesseract',
    async read(path) {
      const isChinese = /\p{Script=Han}/u.test(readFileSync(path.replace(/\.\w+$/, '.txt'), 'utf8'));
      // Its threads starve each other on a small machine, where it is several times as fast with one.
      const env = { OMP_THREAD_LIMIT: '1', ...process.env };
      const { stdout, stderr } = await run(
        time,
        ['-f', '%M', 'tesseract', path, 'stdout', '-l', isChinese ? 'chi_sim+eng' : 'eng'],
        { env },
      );
      peak = Math.max(peak, megabytes(stderr.trim().split('\n').at(-1)));
      return stdout;
    },
    peakMegabytes: () => peak,
    close() {},
  };
}

async function installGuten() {
  if (existsSync(join(PEERS, 'node_modules', GUTEN))) return;
  mkdirSync(PEERS, { recursive: true });
  writeFileSync(join(PEERS, 'package.json'), '{ "private": true }\n');
  await run('npm', ['install', '--prefix', PEERS, '--no-audit', '--no-fund', `${GUTEN}@${GUTEN_VERSION}`], {
    env: { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'skip' },
  });
}

/** One call in a process that has its models loaded. */
export async function openGuten() {
  await installGuten();
  const child = fork(new URL('guten-process.js', import.meta.url), [PEERS], {
    execArgv: [],
    env: { ...process.env, ...NO_TELEMETRY },
  });
  const ended = new AbortController();
  child.on('exit', (code) => ended.abort(new Error(`Guten OCR ended with code ${code}`)));
  const answer = async () => (await once(child, 'message', { signal: ended.signal }))[0];
  await answer();
  return {
    name: 'Guten OCR',
    read(path) {
      child.send(path);
      return answer();
    },
    peakMegabytes: () => peakOf(child.pid),
    close: () => child.kill(),
  };
}
