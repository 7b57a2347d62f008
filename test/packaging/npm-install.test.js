import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { startHub } from '../models/hub.js';
import { pinStandIns, SERVED } from '../models/stand-ins.js';
import { scratchHome } from '../support/home.js';
import { ROOT } from '../support/needs.js';
import { INSTALL_LIMIT_MS, runAsUser, USER_ENV } from '../support/npm.js';
import { textImage } from '../support/pictures.js';

/** Packing builds anew, so it must not happen in the checkout that the other tests run from. */
async function copyOfProject(context, home) {
  if (!existsSync(join(ROOT, '.git'))) context.skip('needs a git checkout');
  const { stdout } = await promisify(execFile)(
    'git',
    ['ls-files', '-z', '--cached', '--others', '--exclude-standard'],
    { cwd: ROOT },
  );
  const copy = join(home.folder, 'project');
  for (const file of stdout.split('\0').filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(copy, file));
  pinStandIns(join(copy, 'main/models/manifest.ts'));
  return copy;
}

async function asTarball(project, env) {
  symlinkSync(join(ROOT, 'node_modules'), join(project, 'node_modules'), 'junction');
  return join(project, (await runAsUser(project, 'npm', ['pack', '--silent'], env)).trim().split('\n').at(-1));
}

async function asGitUrl(project) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '--message', 'Copy']])
    await runAsUser(project, 'git', args);
  return `git+${pathToFileURL(project)}`;
}

describe.for([
  ['a tarball, which serves every system', asTarball, ['linux/x64', 'darwin/arm64', 'darwin/x64', 'win32/x64']],
  ['a git URL', asGitUrl, [`${process.platform}/${process.arch}`]],
])(
  'installed from %s, the command reads a Chinese screenshot',
  { timeout: 2 * INSTALL_LIMIT_MS },
  ([, toSource, systems]) => {
    test.for([
      ['with a hub in reach', true],
      ['with none', false],
    ])('%s', async ([, isInReach], context) => {
      const home = scratchHome(context);
      const hub = await startHub(context, SERVED);
      if (!isInReach) hub.send = (response) => response.destroy();
      const env = { ...USER_ENV, HF_ENDPOINT: hub.endpoint, HF_HUB_OFFLINE: '0' };
      const source = await toSource(await copyOfProject(context, home), env);
      const folder = join(home.folder, 'empty');
      mkdirSync(folder);
      await runAsUser(folder, 'npm', ['install', '--prefer-offline', '--no-audit', source], env);
      expect(hub.requests).not.toHaveLength(0);

      const picture = home.write('截图.png', await textImage('订单 5531 已经发货', { size: 32 }));
      const answer = await runAsUser(
        folder,
        join(folder, 'node_modules/.bin/sightbridge'),
        ['look', picture],
        home.env,
      );
      expect(answer).toMatch(/订单 ?5531 ?已经发货/);
      expect(answer.includes('Only the older OCR weights')).toBe(!isInReach);
      const binaries = join(folder, 'node_modules/sightbridge/dist/bin/napi-v6');
      expect(systems.filter((system) => !existsSync(join(binaries, system)))).toEqual([]);
    });
  },
);
