import { spawn } from 'node:child_process';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { listClaims } from '../../main/exchange/claims.ts';
import { currentHolder } from '../../main/exchange/lease.ts';
import { launchBridge } from '../../main/supervisor/launch.ts';
import { isRunning } from '../../main/supervisor/processes.ts';
import {
  connectionTo,
  injectFaults,
  killBridge,
  logEvents,
  resultOf,
  runningBridge,
  until,
  writeSettings,
} from '../support/bridge.js';
import { scratchHome } from '../support/home.js';
import { needPosix } from '../support/needs.js';
import { scannedPdf, textImage } from '../support/pictures.js';

const endingIn = async (word, text) => Buffer.concat([await textImage(text), Buffer.from(word)]);

/** Starts a `look` that stays in mid-request until it is released. */
async function heldLook(home, bytes, ...flags) {
  const setFaults = injectFaults(home, { heavy: true });
  const looking = home.look(home.write('held', Buffer.concat([bytes, Buffer.from('HEAVY')])), ...flags);
  await until(() => existsSync(`${home.env.FAULTS_FILE}.heavy`));
  return { looking, release: () => setFaults({}) };
}

describe.concurrent('a waiting client gets its answer', () => {
  test('after kill -9 in mid-request', async (context) => {
    const home = scratchHome(context);
    const { looking, release } = await heldLook(home, await textImage('Survivor 6194'));
    await killBridge(home);
    release();
    expect(await looking).toMatchObject({ status: 'done', text: 'Survivor 6194' });
  });

  test('after kill -9 of a bridge that held its password', async (context) => {
    const home = scratchHome(context);
    const pdf = await scannedPdf([['Locked 5573']], {
      saveOptions: 'encrypt=aes-256,user-password=pw-4471,owner-password=pw-4471',
    });
    const { looking, release } = await heldLook(home, pdf, '--password', 'pw-4471');
    expect(home.filesContaining('pw-4471')).toEqual([]);
    await killBridge(home);
    release();
    expect(await looking).toMatchObject({ status: 'done', text: 'Locked 5573' });
    expect(home.filesContaining('pw-4471')).toEqual([]);
  });

  test('from a new bridge when the old one is frozen', async (context) => {
    needPosix(context);
    const home = scratchHome(context);
    const { looking, release } = await heldLook(home, await textImage('Frozen 3927'));
    const frozen = runningBridge(home);
    process.kill(frozen.pid, 'SIGSTOP');
    release();
    expect((await looking).text).toBe('Frozen 3927');
    await until(() => !isRunning(frozen));
  });

  test('once, when a frozen bridge thaws beside its replacement', async (context) => {
    needPosix(context);
    const home = scratchHome(context);
    const { looking, release } = await heldLook(home, await textImage('Thawed 7458'));
    const frozen = runningBridge(home);
    process.kill(frozen.pid, 'SIGSTOP');
    release();
    await launchBridge(connectionTo(home), { replaces: currentHolder(home.paths).generation, warm: false });
    const result = await looking;
    const written = statSync(result.path).mtimeMs;
    process.kill(frozen.pid, 'SIGCONT');
    await until(() => !isRunning(frozen));
    expect(await resultOf(home, result.id)).toEqual(result);
    expect(statSync(result.path).mtimeMs).toBe(written);
    expect(readFileSync(home.paths.historyFile, 'utf8')).toBe(`${result.id}\n`);
    expect(runningBridge(home).pid).not.toBe(frozen.pid);
  });
});

describe.concurrent('a request that takes the reader down fails alone', () => {
  test.for([
    ['CRASH', 'reader_crashed'],
    ['STALL', 'reader_stalled'],
    ['AWAIT', 'reader_stalled'],
  ])('%s', async ([word, code], context) => {
    const home = scratchHome(context);
    injectFaults(home, {});
    if (word !== 'CRASH') writeSettings(home, { stallSeconds: 2 });
    const bad = home.look(home.write('bad.png', await endingIn(word, 'Bad')));
    await until(() => listClaims(home.paths).length > 0);
    const good = home.look(
      home.write(
        'good.ipynb',
        JSON.stringify({ nbformat: 4, cells: [{ cell_type: 'markdown', source: 'Good 8316' }] }),
      ),
    );
    expect(await bad).toMatchObject({ status: 'failed', error: { code } });
    expect(await good).toMatchObject({ status: 'done', text: expect.stringContaining('Good 8316') });
    expect(logEvents(home).filter(({ event }) => event === 'started').length).toBeLessThanOrEqual(5);
  });
});

describe.concurrent('a client', () => {
  test('says why the bridge cannot start', async (context) => {
    const home = scratchHome(context);
    injectFaults(home, { cannotStart: true });
    expect(await home.cli(['look', home.write('a.png', await textImage('x'))])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/cannot start.*Cannot find module sharp/),
    });
  });

  test.for([7_200_000, -7_200_000])(
    'leaves a healthy bridge alone when the clocks jump by %i ms',
    async (clockJumpMs, context) => {
      const home = scratchHome(context);
      injectFaults(home, { clockJumpMs });
      expect((await home.cli(['start'])).code).toBe(0);
      const { pid } = runningBridge(home);
      expect((await home.cli(['start'])).code).toBe(0);
      expect(runningBridge(home).pid).toBe(pid);
      expect(logEvents(home)).toHaveLength(1);
    },
  );

  test('never signals a stranger that has the pid of a dead bridge', async (context) => {
    const home = scratchHome(context);
    await home.cli(['start']);
    const dead = await killBridge(home);
    const stranger = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 170_000)']);
    context.onTestFinished(() => stranger.kill());
    for (const path of [home.paths.heartbeatFile, join(home.paths.bridge, '1.lease')])
      writeFileSync(path, JSON.stringify({ ...dead, pid: stranger.pid }));
    await home.cli(['stop']);
    await home.cli(['start']);
    expect(await home.pid()).not.toBe(stranger.pid);
    expect([stranger.exitCode, stranger.signalCode]).toEqual([null, null]);
  });
});
