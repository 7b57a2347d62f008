/** The readers that are compared. Each is `{ name, read(path), peakMegabytes(), close() }`. Memory is read as Linux gives it. */
import { execFile, spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { NO_TELEMETRY } from '../../main/protocol/telemetry.ts';
import { picturesIn, SHARED } from '../../test/ocr/scoring.js';
import { TestHome } from '../../test/support/home.js';
import { findProgram, ROOT } from '../../test/support/needs.js';

const run = promisify(execFile);
const GUTEN = '@gutenye/ocr-node';
const GUTEN_VERSION = '1.4.8';
const RAPIDOCR_VERSION = '3.10.0';
const PEERS = join(ROOT, '.cache', 'peers');

/** The target for the bridge. */
export const MOST_MEGABYTES = 700;

const megabytes = (kibibytes) => (Number(kibibytes) * 1024) / 1e6;
const peakOf = (pid) => megabytes(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);

/** A whole `look` process, against a bridge that stays up. */
export function openSightbridge() {
  const home = new TestHome();
  return {
    name: 'Sightbridge',
    home,
    async read(path, flags = ['--no-cache'], depth = 'ocr') {
      const { code, stdout, stderr } = await home.cli([
        'look',
        path,
        '--plain',
        '--depth',
        depth,
        '--timeout',
        '590',
        ...flags,
      ]);
      if (code !== 0) throw new Error(`look failed on ${path}: ${stderr}`);
      return stdout;
    },
    peakMegabytes: async () => peakOf(await home.pid()),
    close: () => home.dispose(),
  };
}

/** The engine's code is compiled as it is used, which takes a few reads. These files are in no timed set of real ones. */
export async function warmUp(sightbridge) {
  for (const path of picturesIn(join(SHARED, 'sights')).filter((one) => /form-|mark-/.test(one)))
    await sightbridge.read(path);
}

const hasChineseTruth = (path) => /\p{Script=Han}/u.test(readFileSync(path.replace(/\.\w+$/, '.txt'), 'utf8'));

/** A whole process for each file, told the language: by default, that of the true text. */
export function openTesseract(flags = [], chinese = undefined) {
  const time = findProgram('time');
  if (!time || !findProgram('tesseract'))
    throw new Error("The benchmark needs Debian's time, tesseract-ocr and tesseract-ocr-chi-sim.");
  let peak = 0;
  return {
    name: 'Tesseract',
    async read(path) {
      const isChinese = chinese ?? hasChineseTruth(path);
      // Its threads starve each other on a small machine, where it is several times as fast with one.
      const env = { OMP_THREAD_LIMIT: '1', ...process.env };
      const { stdout, stderr } = await run(
        time,
        ['-f', '%M', 'tesseract', path, 'stdout', '-l', isChinese ? 'chi_sim+eng' : 'eng', ...flags],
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

/** One call in a process that has its models loaded. It takes paths and gives texts, each as a line of JSON. */
async function openWarmProcess(name, program, script, ...args) {
  const child = spawn(program, [join(ROOT, 'scripts', 'bench', script), ...args], {
    stdio: ['pipe', 'pipe', 'inherit'],
    env: { ...process.env, ...NO_TELEMETRY },
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function answer() {
    const { value, done } = await lines.next();
    if (done) throw new Error(`${name} ended without an answer.`);
    return JSON.parse(value);
  }
  await answer();
  return {
    name,
    read(path) {
      child.stdin.write(`${JSON.stringify(path)}\n`);
      return answer();
    },
    peakMegabytes: () => peakOf(child.pid),
    close: () => child.kill(),
  };
}

export async function openGuten() {
  await installGuten();
  return openWarmProcess('Guten OCR', process.execPath, 'guten-process.js', PEERS);
}

async function installRapidOcr() {
  const venv = join(PEERS, `rapidocr-${RAPIDOCR_VERSION}`);
  const python = join(venv, 'bin', 'python');
  if (!existsSync(python)) await run('python3', ['-m', 'venv', venv]);
  await run(python, ['-m', 'pip', 'install', '--quiet', `rapidocr==${RAPIDOCR_VERSION}`, 'onnxruntime']);
  return python;
}

/** Its wheel holds PP-OCRv6 small. `RAPIDOCR_PYTHON` names a Python that has it already. */
export async function openRapidOcr(name, ...flags) {
  const python = process.env.RAPIDOCR_PYTHON ?? (await installRapidOcr());
  return openWarmProcess(name, python, 'rapidocr_process.py', ...flags);
}
