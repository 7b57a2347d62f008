/** Many clients send mixed requests through the real command while the bridge is killed at random moments. */
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { storedIds } from '../../main/exchange/stored-result.ts';
import { killBridge, logEvents, resultOf, runningBridge, until, writeRequest } from '../support/bridge.js';
import { TestHome } from '../support/home.js';
import { scannedPdf, textImage } from '../support/pictures.js';

const WAIT = ['--json', '--timeout', '500'];
const LONGEST_KILL_DELAY_MS = 400;
/** Kills fall in this part of the run, so that one process serves the rest and a leak has time to show. */
const KILL_SPAN = [0.1, 0.6];

function seededRandom(seed) {
  let state = seed;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

const lines = (code) => [`Order ${code}`];
const look = async (home, args, input) => JSON.parse((await home.cli(['look', ...args, ...WAIT], { input })).stdout);

async function byHand(home, id, text) {
  writeRequest(home, id, text);
  return JSON.parse((await home.cli(['result', id, ...WAIT])).stdout);
}

const KINDS = [
  { send: async (home, code) => look(home, [home.write(`${code}.png`, await textImage(lines(code)))]) },
  {
    send: async (home, code) =>
      look(
        home,
        ['-', '--no-cache'],
        await sharp(await textImage(lines(code)))
          .jpeg({ quality: 90 })
          .toBuffer(),
      ),
  },
  {
    send: async (home, code) =>
      look(
        home,
        ['-', '--depth', 'detailed'],
        await textImage(lines(code), { ink: [0.9, 0.9, 0.9], background: [0.1, 0.1, 0.12] }),
      ),
  },
  {
    send: async (home, code) =>
      look(home, ['-', '--depth', 'extract'], await textImage([`Order: ${code}`, 'Status: failed'])),
  },
  {
    send: async (home, code) =>
      look(home, [home.write(`${code}.pdf`, await scannedPdf([['Cover sheet'], lines(code)]))]),
  },
  {
    send: async (home, code) =>
      byHand(
        home,
        `hand-${code}`,
        `[ANALYSIS_REQUEST]\r\nfile: ${home.write(`${code}.png`, await textImage(lines(code)))}\r\n`,
      ),
  },
  { send: async (home, code) => look(home, ['-'], await textImage([`订单 ${code} 支付失败`])) },
  { isValid: false, send: (home, code) => look(home, ['-'], `not an image ${code}`) },
];

function residentMegabytes(pid) {
  try {
    return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
  } catch {
    return undefined;
  }
}

function processesOf(home) {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/environ`, 'utf8').includes(`SIGHTBRIDGE_HOME=${home.root}\0`);
      } catch {
        return false;
      }
    });
}

function median(values) {
  const known = values.filter(Boolean).sort((a, b) => a - b);
  return known[Math.floor(known.length / 2)];
}

async function findFaults(home, plan) {
  const faults = [];
  const answers = logEvents(home)
    .filter(({ event }) => event === 'answered')
    .map(({ id }) => id);
  for (const {
    code,
    kind: { isValid = true },
    result,
  } of plan) {
    const isRight = isValid
      ? result.status === 'done' && result.text.includes(code)
      : result.status === 'failed' && result.id;
    if (!isRight) faults.push(`${code} ended ${result.status}: ${JSON.stringify(result.error ?? result.text)}`);
    else if (JSON.stringify(await resultOf(home, result.id)) !== JSON.stringify(result))
      faults.push(`${code} has a second answer`);
    if (answers.indexOf(result.id) !== answers.lastIndexOf(result.id)) faults.push(`${code} was answered twice`);
  }
  const stored = storedIds(home.paths).length;
  if (stored !== plan.length) faults.push(`${stored} results for ${plan.length} requests`);
  const unfinished = [home.paths.inbox, home.paths.work]
    .flatMap((folder) => readdirSync(folder))
    .filter((name) => !name.startsWith('.'));
  if (unfinished.length > 0) faults.push(`left unfinished: ${unfinished.join(', ')}`);
  return faults;
}

/** Needs Linux, for /proc. */
export async function soak({ requests, clients, kills, seed, onProgress = () => {} }) {
  const random = seededRandom(seed);
  const plan = Array.from({ length: requests }, (_, index) => ({
    code: `${1000 + Math.floor(random() * 9000)}${String(index).padStart(4, '0')}`,
    kind: KINDS[Math.floor(random() * KINDS.length)],
  }));
  const home = new TestHome();
  const memory = [];
  let sent = 0;
  let killed = 0;

  async function client() {
    while (sent < requests) {
      const entry = plan[sent++];
      entry.result = await entry.kind.send(home, entry.code);
      onProgress(memory.push(residentMegabytes(runningBridge(home)?.pid)), killed);
    }
  }

  async function killer() {
    for (; killed < kills; killed++) {
      const due = requests * (KILL_SPAN[0] + ((KILL_SPAN[1] - KILL_SPAN[0]) * killed) / kills);
      const answeredAtLastKill = memory.length;
      await until(() => memory.length > Math.max(due, answeredAtLastKill), 600_000);
      await sleep(random() * LONGEST_KILL_DELAY_MS);
      await killBridge(home);
    }
  }

  try {
    home.paths.prepare();
    await Promise.all([killer(), ...Array.from({ length: clients }, client)]);
    await home.cli(['stop']);
    const faults = await findFaults(home, plan);
    const leftBehind = processesOf(home);
    if (leftBehind.length > 0) faults.push(`processes left behind: ${leftBehind.join(', ')}`);
    const tenth = Math.ceil(requests / 10);
    return {
      faults,
      killed,
      firstMegabytes: median(memory.slice(0, tenth)),
      lastMegabytes: median(memory.slice(-tenth)),
    };
  } finally {
    await home.dispose();
  }
}
