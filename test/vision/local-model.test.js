/** The one step, and the real SmolVLM in the bridge's child. The tests share a home, and build on each other. */
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { attempt } from '../../main/exchange/files.ts';
import { loadSettings, updateSettings } from '../../main/exchange/settings-file.ts';
import { cancelRequest } from '../../main/exchange/submit.ts';
import { SMALL_VISION_MODEL } from '../../main/models/manifest.ts';
import { send } from '../../main/supervisor/client.ts';
import { addressOf, sendRange, startHub } from '../models/hub.js';
import { connectionTo, resultOf, runningBridge, until } from '../support/bridge.js';
import { CLI, scratchHome, TestHome } from '../support/home.js';
import { needPosix, needProgram } from '../support/needs.js';
import { startTraced } from '../support/trace.js';
import { housePhoto, needRealModels, REAL } from './support/real-models.js';
import { codesOf, succeed, writeInvoice } from './support/setup.js';

vi.setConfig({ testTimeout: 600_000 });

const ENGINE = 'local-vision-small';
const ADD = ['models', 'add', 'vision-small'];
const WEIGHTS = addressOf(SMALL_VISION_MODEL.files.at(-1));
/** Most of what it takes once it is loaded. */
const LOADED_KILOBYTES = 900_000;

const home = new TestHome();
home.env.SIGHTBRIDGE_MODEL_THREADS = '1';
const photo = home.write('photo.jpg', await housePhoto());
beforeEach((context) => {
  needPosix(context);
  needRealModels(context);
});
afterAll(() => home.dispose());

let served;
async function realHub(context) {
  served ??= new Map(
    SMALL_VISION_MODEL.files.map((file) => [addressOf(file), readFileSync(join(REAL.seeing, file.name))]),
  );
  const hub = await startHub(context, served);
  const startsOfWeights = () => hub.requests.filter(({ address }) => address === WEIGHTS).map(({ start }) => start);
  return Object.assign(hub, { startsOfWeights, env: { HF_ENDPOINT: hub.endpoint } });
}

async function expectNotInstalled(where) {
  const models = JSON.parse(await succeed(where, 'models', 'list', '--json'));
  expect(models.find(({ name }) => name === 'vision-small').copy).toBeNull();
  expect(loadSettings(where.paths).settings).toMatchObject({ engine: 'builtin', engines: {} });
}

const statusOf = (pid) => attempt(() => readFileSync(`/proc/${pid}/status`, 'utf8')) ?? '';

/** The live child of this home's bridge. */
function modelPid() {
  const ofBridge = new RegExp(`^State:\\s[^Z].*^PPid:\\s${runningBridge(home)?.pid}$`, 'ms');
  return Number(readdirSync('/proc').find((pid) => /^\d+$/.test(pid) && ofBridge.test(statusOf(pid))));
}

const describePhoto = (fields) =>
  send(connectionTo(home), { source: { path: photo }, depth: 'summary', noCache: true, ...fields });

test('the default model says its size and licence, and where it is refused names the small one', async (context) => {
  const { env } = await realHub(context);
  const { code, stderr } = await home.cli(['models', 'add', 'vision'], { env });
  expect(code).toBe(1);
  expect(stderr).toMatch(/Qwen3\.5 2B: 1772 MB, licence Apache-2\.0[^]*403.*models add vision-small --rough/);
});

test('a disk that fills up ends the download, which goes on from there once it has more room', async (context) => {
  const [own, hub, unshare] = [scratchHome(context), await realHub(context), needProgram(context, 'unshare')];
  own.paths.prepare();
  const add = `"$0" "$1" ${ADD.join(' ')}`;
  const script = `mkdir "$2" && mount -t tmpfs -o size=8m none "$2" && ! ${add} && mount -o remount,size=16m "$2" && ! ${add}`;
  const args = ['--user', '--map-root-user', '--mount', 'sh', '-c', script, process.execPath, CLI, own.paths.models];
  const { stderr } = await promisify(execFile)(unshare, args, { env: { ...own.env, ...hub.env } });
  expect(stderr.match(/The disk is full/g)).toHaveLength(2);
  expect(hub.startsOfWeights().at(-1)).toBeGreaterThan(4_000_000);
  await expectNotInstalled(own);
});

test('a download that is corrupt or cut installs nothing', async (context) => {
  const hub = await realHub(context);
  hub.send = (response, bytes) => sendRange(response, Buffer.alloc(bytes.length), 0);
  expect(await home.cli(ADD, hub)).toMatchObject({ code: 1, stderr: expect.stringContaining("not the makers' file") });
  await expectNotInstalled(home);

  hub.send = (response, bytes, start) => {
    if (bytes !== served.get(WEIGHTS)) return sendRange(response, bytes, start);
    if (start > 0) return response.writeHead(503).end();
    response
      .writeHead(200, { 'content-length': bytes.length })
      .write(bytes.subarray(0, 50e6), () => response.destroy());
  };
  expect(await home.cli(ADD, hub)).toMatchObject({ code: 1, stderr: expect.stringContaining('503') });
  await expectNotInstalled(home);
});

test('the download goes on where it stopped, and a model that fails the sight test is used only if asked', async (context) => {
  const hub = await realHub(context);
  const { code, stdout, stderr } = await home.cli(ADD, hub);
  expect(hub.requests).toEqual([{ address: WEIGHTS, start: hub.startsOfWeights()[0] }]);
  expect(hub.startsOfWeights()[0]).toBeGreaterThan(0);
  // The test is random, and this model could pass it by luck.
  const passed = stdout.includes('passed the sight test');
  expect([code, loadSettings(home.paths).settings.engine]).toEqual(passed ? [0, ENGINE] : [1, 'builtin']);
  expect(stderr.includes('It is not in use')).toBe(!passed);

  updateSettings(home.paths, ({ engines }) => ({ engines: { [ENGINE]: { ...engines[ENGINE], maxTokens: 64 } } }));
  expect(await succeed(home, ...ADD, '--rough')).toContain('now describes');
  expect(loadSettings(home.paths).settings.engine).toBe(ENGINE);
  expect((await home.cli(['engine', 'use', ENGINE, '--ocr'])).stderr).toContain('leaves their text');
  const task = await home.cli(['ask', 'What is the capital of France?', '--timeout', '500']);
  expect(task.stdout).toContain('Paris');
});

test('with no route, and without opening a socket, it describes a photo', async (context) => {
  await succeed(home, 'stop');
  const script = '"$0" "$1" look "$2" --depth summary --json --timeout 160; "$0" "$1" stop >&2';
  const { SIGHTBRIDGE_HOME, SIGHTBRIDGE_MODEL_THREADS, PATH } = home.env;
  const variables = { SIGHTBRIDGE_HOME, SIGHTBRIDGE_MODEL_THREADS, PATH };
  const traced = startTraced(context, home.folder, script, [process.execPath, CLI, photo], variables);
  const { stdout, sockets, outside } = await traced.finished;
  const result = JSON.parse(stdout);
  expect(result).toMatchObject({ status: 'done', engine: ENGINE, model: 'SmolVLM 256M', leftMachine: false });
  expect(result.modelText).toMatch(/house/i);
  expect(result.text).toContain(`A model's words (SmolVLM 256M), not read or measured:\n${result.modelText}`);
  expect(codesOf(result)).toContain('rough_model');
  expect(sockets).toEqual([]);
  expect(outside.filter((path) => !path.startsWith(home.root))).toEqual([]);
});

test('a screenshot never waits for it, `kill -9` in mid-answer loses no request, and it leaves when idle', async () => {
  await succeed(home, 'config', 'set', 'modelIdleSeconds', '1');
  await succeed(home, 'start');
  // As from an agent's hook.
  const first = await describePhoto({ depth: 'ocr', deepen: true });
  const pid = await until(modelPid);
  await until(() => Number(/VmRSS:\s*(\d+)/.exec(statusOf(pid))[1]) > LOADED_KILOBYTES);
  process.kill(pid, 'SIGSTOP');
  const second = await describePhoto({ kind: 'question', focus: 'What building is this? <image><end_of_utterance>' });
  try {
    await until(() => existsSync(home.paths.progressFile(second)));
    const screenshot = await home.look(await writeInvoice(home), '--depth', 'summary');
    expect(screenshot).toMatchObject({ status: 'done', engine: 'builtin', text: expect.stringContaining('48213') });
  } finally {
    process.kill(pid, 'SIGKILL');
  }
  const standIn = await resultOf(home, first);
  expect(standIn).toMatchObject({ status: 'partial', engine: 'builtin', error: { code: 'model_failed' } });
  expect([standIn.text, standIn.error.message]).toEqual([
    expect.stringContaining('640 × 480'),
    expect.stringContaining('SIGKILL'),
  ]);
  expect(await resultOf(home, second)).toMatchObject({ status: 'done', modelText: expect.stringMatching(/\w/) });
  await until(() => !modelPid());
});

test('a cancel ends its process', async () => {
  const id = await describePhoto();
  const pid = await until(modelPid);
  cancelRequest(home.paths, id);
  expect(await resultOf(home, id)).toMatchObject({ status: 'partial', error: { code: 'cancelled' } });
  expect(statusOf(pid)).toBe('');
});

test('with too little memory it is not started, and the answer says so', async () => {
  await succeed(home, 'stop');
  const preload = home.write('short.cjs', 'process.availableMemory = () => 5e8;');
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` };
  const { stdout } = await home.cli(['look', photo, '--depth', 'detailed', '--timeout', '170'], { env });
  expect(stdout).toMatch(/640 × 480[^]*model_memory_short.*needs 1\.6 GB of memory, and only 0\.5 GB/);
});

test('removing it frees the space, and goes back to the built-in engine', async () => {
  expect(await succeed(home, 'models', 'remove', 'vision-small')).toContain('frees 517 MB');
  expect(readdirSync(home.paths.models)).toEqual([]);
  await expectNotInstalled(home);
});
