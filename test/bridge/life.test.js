import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { VERSION } from '../../main/protocol/install.ts';
import { send } from '../../main/supervisor/client.ts';
import { isRunning } from '../../main/supervisor/processes.ts';
import { startWatchdog } from '../../main/supervisor/watchdog.ts';
import {
  connectionTo,
  injectFaults,
  killBridge,
  logEvents,
  resultOf,
  runningBridge,
  until,
  writeRequest,
  writeSettings,
} from '../support/bridge.js';
import { scratchHome } from '../support/home.js';
import { ROOT } from '../support/needs.js';
import { scannedPdf, textImage } from '../support/pictures.js';

const starts = (home) => logEvents(home).filter(({ event }) => event === 'started');

function watch(context, connection) {
  const states = [];
  context.onTestFinished(startWatchdog(connection, (state) => states.push(state)));
  return states;
}

/** This build, installed elsewhere under an older version number. */
function olderRuntime(home) {
  const root = join(home.folder, 'older');
  const bundles = join(root, 'dist', 'node');
  cpSync(join(ROOT, 'dist', 'node'), bundles, { recursive: true });
  cpSync(join(ROOT, 'package.json'), join(root, 'package.json'));
  const besideBundles = readdirSync(join(ROOT, 'dist'))
    .filter((name) => name !== 'node')
    .map((name) => join('dist', name));
  for (const name of ['node_modules', 'resources', ...besideBundles])
    symlinkSync(join(ROOT, name), join(root, name), 'junction');
  for (const path of readdirSync(bundles)
    .filter((name) => /\.c?js$/.test(name))
    .map((name) => join(bundles, name))) {
    writeFileSync(path, readFileSync(path, 'utf8').replaceAll(`"${VERSION}"`, '"0.0.9"'));
  }
  return { node: process.execPath, root };
}

describe.concurrent('the bridge', () => {
  test('is one process, however many clients start it at once', async (context) => {
    const home = scratchHome(context);
    const files = await Promise.all(
      [0, 1, 2, 3, 4, 5].map(async (index) => home.write(`${index}.png`, await textImage(`Client ${4520 + index}`))),
    );
    const results = await Promise.all(files.map((file) => home.look(file)));
    expect(results.map(({ text }) => text)).toEqual(files.map((_, index) => `Client ${4520 + index}`));
    expect(starts(home).map(({ pid }) => pid)).toEqual([await home.pid()]);
  });

  test('beats while a heavy page blocks it', async (context) => {
    const home = scratchHome(context);
    const setFaults = injectFaults(home, { heavy: true });
    const looking = home.look(
      home.write('a.png', Buffer.concat([await textImage('Heavy 8841'), Buffer.from('HEAVY')])),
    );
    await until(() => existsSync(`${home.env.FAULTS_FILE}.heavy`));
    const before = runningBridge(home);
    await until(() => runningBridge(home).clockMs > before.clockMs);
    setFaults({});
    expect((await looking).text).toBe('Heavy 8841');
    expect(await home.pid()).toBe(before.pid);
  });

  test('exits when it has been idle, but not while the app watches it', async (context) => {
    const home = scratchHome(context);
    writeSettings(home, { idleExitSeconds: 3 });
    const stopWatching = startWatchdog(connectionTo(home), () => {});
    const beat = await until(() => runningBridge(home));
    await sleep(7000);
    stopWatching();
    expect(isRunning(beat)).toBe(true);
    await until(() => !isRunning(beat));
    expect(logEvents(home).at(-1).event).toBe('idle');
  });

  test('exits when its home is deleted, and does not bring it back', async (context) => {
    const home = scratchHome(context);
    await home.cli(['start']);
    const beat = runningBridge(home);
    rmSync(home.root, { recursive: true, maxRetries: 5 });
    await until(() => !isRunning(beat));
    expect(existsSync(home.root)).toBe(false);
  });

  test('makes no folder again while its home is being deleted bit by bit', async (context) => {
    const home = scratchHome(context);
    await home.cli(['start']);
    const beat = runningBridge(home);
    const folders = ['cache', 'cancel', 'inbox', 'previews', 'progress', 'scratch', 'sources', 'work', 'bridge'].map(
      (name) => home.paths[name],
    );
    for (const folder of folders) {
      rmSync(folder, { recursive: true });
      await sleep(200);
    }
    await until(() => !isRunning(beat));
    expect(folders.filter((folder) => existsSync(folder))).toEqual([]);
  });

  test('makes way for a newer release, which finishes its document', async (context) => {
    const home = scratchHome(context);
    const pdf = await scannedPdf([1, 2, 3, 4].map((page) => [`Sheet ${3560 + page}`]));
    const id = await send({ home: home.paths, runtime: olderRuntime(home) }, { source: { bytes: pdf, name: 'a.pdf' } });
    expect(runningBridge(home).release).toBe('0.0.9');
    await home.cli(['start']);
    expect(runningBridge(home).release).toBe(VERSION);
    expect((await resultOf(home, id)).text).toMatch(/3561[^]*3562[^]*3563[^]*3564/);
    expect(logEvents(home).map(({ event }) => event)).toContain('made way');
  });
});

describe.concurrent('the watchdog', () => {
  test('restarts a dead bridge, and shows the state', async (context) => {
    const home = scratchHome(context);
    const states = watch(context, connectionTo(home));
    await until(() => states.at(-1)?.phase === 'up');
    const dead = await killBridge(home);
    await until(() => states.length > 2 && states.at(-1).phase === 'up');
    expect(states.map(({ phase }) => phase)).toEqual(['starting', 'up', 'down', 'starting', 'up']);
    expect(runningBridge(home).pid).not.toBe(dead.pid);
  });

  test('honours `stop` until the next request', async (context) => {
    const home = scratchHome(context);
    const states = watch(context, connectionTo(home));
    await until(() => states.at(-1)?.phase === 'up');
    await home.cli(['stop']);
    await sleep(3000);
    expect(states.at(-1).phase).toBe('stopped');
    expect(JSON.parse((await home.cli(['status', '--json'])).stdout).bridge).toMatchObject({
      alive: false,
      pid: null,
      stopped: true,
    });
    writeRequest(home, 'next', `[ANALYSIS_REQUEST]\nfile: ${home.write('a.png', await textImage('Awake 2287'))}\n`);
    expect((await resultOf(home, 'next')).text).toBe('Awake 2287');
  });

  test('gives up on a bridge that cannot start, and says why', async (context) => {
    const home = scratchHome(context);
    const states = watch(context, { home: home.paths, runtime: { node: join(home.folder, 'no-node'), root: ROOT } });
    const tries = () => states.filter(({ phase }) => phase === 'starting').length;
    await until(() => tries() === 6);
    await sleep(4000);
    expect(tries()).toBe(6);
    expect(states.at(-1)).toMatchObject({
      phase: 'down',
      failure: { code: 'bridge_cannot_start', message: expect.stringContaining('ENOENT') },
    });
  });
});
