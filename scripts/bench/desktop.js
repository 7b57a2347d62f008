/** The hotkey's delay, and what the app costs while it waits. Linux only: it needs Xvfb and /proc. */
import { EventEmitter, once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../../main/exchange/files.ts';
import { deleteResults } from '../../main/exchange/removal.ts';
import { storedIds } from '../../main/exchange/stored-result.ts';
import { median } from '../../main/page/statistics.ts';
import { submitAndWait } from '../../main/supervisor/client.ts';
import { TestApp, whyNoDesktop } from '../../test/desktop/support/app.js';
import { largePhoto, noise4k } from '../../test/desktop/support/large-images.js';
import { connectionTo, runningBridge, until } from '../../test/support/bridge.js';
import { ROOT } from '../../test/support/needs.js';

const SCREENSHOT = join(ROOT, '..', 'shared', 'screens', 'terminal-error.png');
const CTRL_SHIFT_9 = [37, 50, 18];
const ROUNDS = 11;
const SETTLE_MS = 300;
const IDLE_SECONDS = 60;
const TICKS_PER_SECOND = 100;

const sum = (values) => values.reduce((total, value) => total + value, 0);

async function timed(action) {
  await sleep(SETTLE_MS);
  const start = performance.now();
  await action();
  return performance.now() - start;
}

async function hotkeyRows(app) {
  const { screen, home } = app;
  const bytes = readFileSync(SCREENSHOT);
  const press = await screen.keyboard();
  const copies = new EventEmitter();
  await screen.onCopy(() => copies.emit('copy'));
  const [uncached, hotkey] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    let text;
    uncached.push(
      await timed(async () => {
        ({ text } = (await submitAndWait(connectionTo(home), { source: { path: SCREENSHOT }, noCache: true })).result);
      }),
    );
    // With its results goes the cache, so only reading ahead can make the hotkey quick.
    deleteResults(home.paths, storedIds(home.paths));
    await screen.copyImage(bytes);
    await app.untilReadAhead();
    hotkey.push(
      await timed(() => {
        press(CTRL_SHIFT_9);
        return once(copies, 'copy', { signal: AbortSignal.timeout(30_000) });
      }),
    );
    if (!text || !(await screen.pasteText()).includes(text)) throw new Error('The hotkey gave the wrong text.');
    await until(() => app.filesIn('scratch').length === 0);
  }
  return [
    { measure: 'Hotkey to clipboard, after reading ahead', value: median(hotkey), unit: 'ms' },
    { measure: 'An uncached read of terminal-error.png by the warm bridge', value: median(uncached), unit: 'ms' },
    { measure: 'The hotkey, against that read', value: median(hotkey) / median(uncached), unit: '×', atMost: 0.25 },
  ];
}

async function stallRows(app) {
  const { electron, screen } = app;
  await screen.copy('text');
  await until(() => app.filesIn('scratch').length === 0);
  const photo = await largePhoto('A very large photo');
  await electron.evaluate(() => {
    let last = Date.now();
    globalThis.stall = { longest: 0 };
    globalThis.stall.timer = setInterval(() => {
      globalThis.stall.longest = Math.max(globalThis.stall.longest, Date.now() - last);
      last = Date.now();
    }, 2);
  });
  await screen.copy(photo, 'image/jpeg');
  await app.untilReadAhead();
  const [stall, decoding] = await electron.evaluate(
    ({ nativeImage }, path) => {
      clearInterval(globalThis.stall.timer);
      const start = Date.now();
      nativeImage.createFromPath(path).toPNG();
      return [globalThis.stall.longest, Date.now() - start];
    },
    app.home.write('photo.jpg', photo),
  );
  return [
    { measure: "The app's longest stall when a 20-megapixel photo is copied", value: stall, unit: 'ms' },
    { measure: 'Electron turning the same photo into a PNG', value: decoding, unit: 'ms' },
  ];
}

/** The fields of /proc/PID/stat that follow the name. */
const statOf = (pid) =>
  attempt(() => readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ').map(Number)) ?? [];
const cpuSeconds = (pids) => sum(pids.flatMap((pid) => statOf(pid).slice(11, 13))) / TICKS_PER_SECOND;
const megabytes = (pids) =>
  sum(pids.map((pid) => Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]))) / 1024;

async function idleRows(app) {
  const asked = await app.screen.copyFormats({ 'image/png': await noise4k() });
  await app.untilReadAhead();
  const appPids = readdirSync('/proc').filter((name) => /^\d+$/.test(name) && statOf(name)[2] === app.process.pid);
  const pids = [...appPids, runningBridge(app.home).pid];
  const before = cpuSeconds(pids);
  await sleep(IDLE_SECONDS * 1000);
  return [
    {
      measure: 'App and bridge, idle with a 4K image on the clipboard',
      value: (100 * (cpuSeconds(pids) - before)) / IDLE_SECONDS,
      unit: '% of a core',
      atMost: 1,
    },
    {
      measure: 'Times that the image was fetched',
      value: asked.filter((format) => format === 'image/png').length,
      unit: '',
      atMost: 1,
    },
    { measure: "The app's memory with its window closed (PSS)", value: megabytes(appPids), unit: 'MB' },
  ];
}

export default async function run() {
  if (whyNoDesktop()) throw new Error(`The desktop benchmark ${whyNoDesktop()}.`);
  const app = await TestApp.start({ hidden: true });
  try {
    return [...(await hotkeyRows(app)), ...(await idleRows(app)), ...(await stallRows(app))];
  } finally {
    await app.dispose();
  }
}
