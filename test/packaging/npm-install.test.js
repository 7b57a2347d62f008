import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import spawn from 'cross-spawn';
import { expect, test } from 'vitest';
import { scratchHome } from '../support/home.js';
import { ROOT } from '../support/needs.js';
import { textImage } from '../support/pictures.js';

const LIMIT_MS = 480_000;
/** `npm test` hands this project's .npmrc down in the environment, and a user's install has none of it. */
const USER_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_registry)|^ONNXRUNTIME/.test(name)),
  ),
  HF_HUB_OFFLINE: '1',
};

function run(cwd, program, args, env = USER_ENV) {
  const child = spawn(program, args, { cwd, env, timeout: LIMIT_MS });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  return new Promise((resolve, reject) =>
    child.on('error', reject).on('close', (code) => {
      if (code === 0) resolve(output.stdout);
      else reject(new Error(`${program} ${args.join(' ')} failed:\n${output.stderr}`));
    }),
  );
}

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
  return copy;
}

async function readWithInstalled(home, source) {
  const folder = join(home.folder, 'empty');
  mkdirSync(folder);
  await run(folder, 'npm', ['install', source]);
  const picture = home.write('shot.png', await textImage('Build 7342 failed'));
  return run(folder, join(folder, 'node_modules', '.bin', 'sightbridge'), ['look', picture, '--plain'], home.env);
}

test(
  'the command reads a screenshot when installed from a tarball, which serves every platform',
  { timeout: LIMIT_MS },
  async (context) => {
    const home = scratchHome(context);
    const project = await copyOfProject(context, home);
    symlinkSync(join(ROOT, 'node_modules'), join(project, 'node_modules'), 'junction');
    const tarball = (await run(project, 'npm', ['pack', '--silent'])).trim().split('\n').at(-1);
    expect(await readWithInstalled(home, join(project, tarball))).toBe('Build 7342 failed\n');
    for (const platform of ['linux/x64', 'darwin/arm64', 'win32/x64']) {
      expect(existsSync(join(home.folder, 'empty/node_modules/sightbridge/dist/bin/napi-v6', platform))).toBe(true);
    }
  },
);

test('the command reads a screenshot when installed from a git URL', { timeout: LIMIT_MS }, async (context) => {
  const home = scratchHome(context);
  const project = await copyOfProject(context, home);
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '--message', 'Copy']])
    await run(project, 'git', args);
  expect(await readWithInstalled(home, `git+${pathToFileURL(project)}`)).toBe('Build 7342 failed\n');
});
