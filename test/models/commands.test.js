import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prune } from '../../main/exchange/prune.ts';
import { OCR_MODEL } from '../../main/models/manifest.ts';
import { DEFAULT_SETTINGS } from '../../main/protocol/settings.ts';
import { scratchHome } from '../support/home.js';
import { ROOT } from '../support/needs.js';
import { textImage } from '../support/pictures.js';
import { startHub } from './hub.js';
import { pinStandIns, SERVED } from './stand-ins.js';

const OLDER = 'Only the older OCR weights';

/** A copy of the build with no weights but the carried ones, whose manifest pins the stand-ins. */
function installation(home, hub) {
  const root = join(home.folder, 'installation');
  const filter = (path) => path !== join(ROOT, 'resources', 'models');
  for (const name of ['package.json', 'resources', 'dist/node', 'scripts/fetch-weights.js'])
    cpSync(join(ROOT, name), join(root, name), { recursive: true, filter });
  for (const name of ['node_modules', 'dist/bin']) symlinkSync(join(ROOT, name), join(root, name), 'junction');
  for (const name of readdirSync(join(root, 'dist/node')))
    if (/\.c?js$/.test(name)) pinStandIns(join(root, 'dist/node', name));
  // With no PATH, the doctor finds no agent client.
  const env = { ...home.env, PATH: '', HF_ENDPOINT: hub.endpoint };
  const run = (script, args, variables) =>
    new Promise((resolve) => {
      execFile(
        process.execPath,
        [join(root, script), ...args],
        { env: { ...env, ...variables } },
        (error, stdout, stderr) => resolve({ code: error ? error.code : 0, stdout, stderr }),
      );
    });
  return {
    cli: (...args) => run('dist/node/sightbridge.js', args),
    prepare: (variables) => run('scripts/fetch-weights.js', [], variables),
  };
}

test('added weights are used at once, checked by the doctor, spared by pruning, and can be removed', async (context) => {
  const home = scratchHome(context);
  const hub = await startHub(context, SERVED);
  const { cli } = installation(home, hub);
  const picture = home.write('a.png', await textImage('Order 58213 failed'));
  const look = async () => JSON.parse((await cli('look', picture, '--json', '--timeout', '170')).stdout);

  const before = await look();
  expect(before).toMatchObject({ olderWeights: true, warnings: [] });
  expect(readFileSync(before.path, 'utf8')).toContain(OLDER);
  expect((await cli('models', 'list')).stdout).toMatch(/Not installed.*\nText is read with the older PP-OCRv4/);
  expect((await cli('doctor')).stdout).toMatch(/note +Weights: Only the older.*\n +Fix: Run `sightbridge models add`/);
  expect(hub.requests).toEqual([]);

  expect(await cli('models', 'add')).toMatchObject({ code: 0, stderr: expect.stringContaining('100% of') });
  const after = await look();
  expect(after).toMatchObject({ cached: false, text: expect.stringContaining('58213') });
  expect(readFileSync(after.path, 'utf8')).not.toContain(OLDER);

  await cli('stop');
  await prune(home.paths, { ...DEFAULT_SETTINGS, historyMegabytes: 1 });
  expect(JSON.parse((await cli('models', 'list', '--json')).stdout)[0].copy.place).toBe('home');
  home.write(`home/models/${OCR_MODEL.name}/rec.onnx`, 'cut short');
  expect((await cli('doctor')).stdout).toMatch(/FAULT Weights: Damaged in .*: rec\.onnx\./);

  expect((await cli('models', 'remove', OCR_MODEL.name)).stdout).toMatch(/^Removed/);
  expect(readdirSync(home.paths.models)).toEqual([]);
});

test('an install fetches the weights where it can, and succeeds where it cannot', async (context) => {
  const home = scratchHome(context);
  const served = new Map();
  const hub = await startHub(context, served);
  const { cli, prepare } = installation(home, hub);
  expect(await prepare({ HF_HUB_OFFLINE: '1' })).toMatchObject({ code: 0 });
  expect(hub.requests).toEqual([]);
  expect(await prepare()).toEqual({ code: 0, stdout: '', stderr: expect.stringMatching(/403.*\n.*was not fetched/) });
  for (const [address, bytes] of SERVED) served.set(address, bytes);
  expect(await prepare()).toMatchObject({ code: 0, stdout: '' });
  expect((await cli('models', 'list')).stdout).toMatch(/In the installation.*\nText is read with PP-OCRv6 small/);
  expect(existsSync(home.root)).toBe(false);
});

test("a mirror's other files are refused under the real manifest", async (context) => {
  const home = scratchHome(context);
  const hub = await startHub(context, SERVED);
  const env = { HF_ENDPOINT: hub.endpoint, SIGHTBRIDGE_MODELS: 'home' };
  const { code, stderr } = await home.cli(['models', 'add'], { env });
  expect(code).toBe(1);
  expect(stderr).toContain(`is not the makers' file: its SHA-256 is not ${OCR_MODEL.files[0].sha256}`);
  expect((await home.cli(['models', 'list'], { env })).stdout).toContain('Not installed');
});
