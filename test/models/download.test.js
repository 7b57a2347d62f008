import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copyModel } from '../../main/models/from-folder.ts';
import { downloadModel } from '../../main/models/hub.ts';
import { removeModel } from '../../main/models/stored-files.ts';
import { toFailure } from '../../main/protocol/errors.ts';
import { until } from '../support/bridge.js';
import { scratchHome } from '../support/home.js';
import { addressOf, sendRange, sha256, startHub } from './hub.js';

const NETWORK = Buffer.from(Array.from({ length: 300_000 }, (_, index) => (index * index) % 251));
const WORDS = Buffer.from('a\nb\n');
const fileOf = (name, bytes) => ({
  name,
  repository: 'makers/tiny',
  revision: 'abc123',
  path: `onnx/${name}`,
  bytes: bytes.length,
  sha256: sha256(bytes),
});
const MODEL = { name: 'tiny', files: [fileOf('net.onnx', NETWORK), fileOf('words.yml', WORDS)] };
const SERVED = new Map([NETWORK, WORDS].map((bytes, index) => [addressOf(MODEL.files[index]), bytes]));

async function setUp(context, served = SERVED) {
  const home = scratchHome(context);
  const folder = join(home.folder, 'tiny');
  const hub = await startHub(context, served);
  const download = (options) => downloadModel(MODEL, folder, { endpoint: hub.endpoint, silenceMs: 60_000, ...options });
  return { home, folder, hub, download };
}

function expectWhole(folder) {
  expect(readdirSync(folder).sort()).toEqual(['net.onnx', 'words.yml']);
  expect(readFileSync(join(folder, 'net.onnx')).equals(NETWORK)).toBe(true);
}

test('downloads each file at its revision with progress, and later only what is damaged', async (context) => {
  const { folder, hub, download } = await setUp(context);
  const progress = [];
  await download({ onProgress: (done) => progress.push(done) });
  expectWhole(folder);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(progress.at(-1)).toBe(NETWORK.length + WORDS.length);
  writeFileSync(join(folder, 'words.yml'), 'a\nc\n');
  hub.requests.length = 0;
  await download();
  expect(hub.requests).toEqual([{ address: '/makers/tiny/resolve/abc123/onnx/words.yml', start: 0 }]);
  expect(readFileSync(join(folder, 'words.yml'))).toEqual(WORDS);
});

test('takes a broken connection up again where it broke', async (context) => {
  const { folder, hub, download } = await setUp(context);
  hub.send = async (response, bytes) => {
    hub.send = sendRange;
    response.writeHead(200, { 'content-length': bytes.length }).write(bytes.subarray(0, 1000));
    await until(() => statSync(join(folder, 'net.onnx.part'), { throwIfNoEntry: false })?.size === 1000);
    response.destroy();
  };
  await download();
  expect(hub.requests.map(({ start }) => start)).toEqual([0, 1000, 0]);
  expectWhole(folder);
});

test.for([
  ['honours', sendRange],
  ['ignores', (response, bytes) => sendRange(response, bytes, 0)],
])('goes on from an earlier try at a hub that %s ranges', async ([, send], context) => {
  const { home, folder, hub, download } = await setUp(context);
  home.write('tiny/net.onnx.part', NETWORK.subarray(0, 123_456));
  hub.send = send;
  await download();
  expect(hub.requests[0].start).toBe(123_456);
  expectWhole(folder);
});

test.for([
  ['one wrong byte', Buffer.concat([Buffer.from([7]), NETWORK.subarray(1)])],
  ['a sign-in page', Buffer.from('<html>Sign in</html>')],
  ['too much', Buffer.concat([NETWORK, NETWORK])],
])('discards a file with %s, and names the hash', async ([, bytes], context) => {
  const { folder, download } = await setUp(context, new Map([[addressOf(MODEL.files[0]), bytes]]));
  const message = expect.stringContaining(sha256(NETWORK));
  await expect(download()).rejects.toMatchObject({ code: 'wrong_hash', message });
  expect(readdirSync(folder)).toEqual([]);
});

test('a hub that refuses or is silent, and an address that is none, end with the cause', async (context) => {
  const refusing = await setUp(context, new Map());
  await expect(refusing.download()).rejects.toMatchObject({
    code: 'hub_refused',
    message: expect.stringContaining('403'),
  });
  expect(existsSync(refusing.folder)).toBe(false);
  const { hub, download } = await setUp(context);
  hub.send = () => {};
  await expect(download({ silenceMs: 100 })).rejects.toMatchObject({ code: 'hub_unreachable' });
  const failure = await download({ endpoint: hub.endpoint.replace('//', '//me:secret@') }).catch(toFailure);
  expect(failure.code).toBe('bad_endpoint');
  expect(JSON.stringify(failure)).not.toContain('secret');
});

test('a full disk is named as such', async (context) => {
  if (!existsSync('/dev/full')) context.skip('needs /dev/full');
  const { folder, download } = await setUp(context);
  mkdirSync(folder);
  symlinkSync('/dev/full', join(folder, 'net.onnx.part'));
  expect(await download().catch(toFailure)).toMatchObject({ code: 'disk_full' });
});

test('takes files from a folder whatever they are called, and names the one that is missing', async (context) => {
  const { home, folder } = await setUp(context);
  const source = join(home.folder, 'brought');
  home.write('brought/det/snapshots/abc123/inference (1).onnx', NETWORK);
  home.write('brought/words.yml', 'a\nc\n');
  const fix = expect.stringContaining('onnx/words.yml of makers/tiny');
  await expect(copyModel(MODEL, folder, source)).rejects.toMatchObject({ code: 'model_file_missing', fix });
  home.write('brought/rec/inference.yml', WORDS);
  await copyModel(MODEL, folder, source);
  expectWhole(folder);
});

test("removing a model takes its files and parts, and leaves anyone else's", async (context) => {
  const { home, folder } = await setUp(context);
  for (const name of ['net.onnx', 'words.yml.part', 'notes.txt']) home.write(`tiny/${name}`, '12345');
  expect(await removeModel(MODEL, folder)).toBe(10);
  expect(readdirSync(folder)).toEqual(['notes.txt']);
});
