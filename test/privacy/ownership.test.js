import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { prune } from '../../main/exchange/prune.ts';
import { deleteResults } from '../../main/exchange/removal.ts';
import { emptyScratch } from '../../main/exchange/scratch.ts';
import { storedIds } from '../../main/exchange/stored-result.ts';
import { DEFAULT_SETTINGS } from '../../main/protocol/settings.ts';
import { age, resultOf, until, writeRequest } from '../support/bridge.js';
import { scratchHome, TestHome } from '../support/home.js';
import { textImage } from '../support/pictures.js';

const OUR_FOLDERS = [
  'inbox',
  'work',
  'progress',
  'cancel',
  'results',
  'sources',
  'index',
  'previews',
  'cache',
  'sight-tests',
  'scratch',
  'logs',
  'bridge',
];
const PROJECT = {
  'sources/app/main.c': 'int main;',
  'cache/model.bin': 'weights',
  'scratch/idea.md': '# Idea',
  'work/todo.txt': 'Buy milk\n',
};

const everythingIn = (root) => readdirSync(root, { recursive: true }).sort();

function fill(root, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
}

function ageEverything(root) {
  for (const name of everythingIn(root)) age(join(root, name), 400);
}

function contentsOf(root, names) {
  return Object.fromEntries(
    names.map((name) => [name, existsSync(join(root, name)) ? readFileSync(join(root, name), 'utf8') : undefined]),
  );
}

describe.concurrent('a folder', () => {
  test.for([
    ['a project', PROJECT],
    ['an editor', { 'settings.json': '{ "editor.tabSize": 2 }' }],
    ['mail', { 'inbox/note.txt': 'Call Li' }],
  ])('of %s is refused with the reason, and nothing in it changes', async ([, files], context) => {
    const home = scratchHome(context);
    fill(home.root, files);
    const before = [everythingIn(home.root), statSync(home.root).mode];
    const picture = home.write('a.png', await textImage('x'));
    for (const command of [['look', picture], ['start'], ['config', 'set', 'theme', 'dark']]) {
      const { code, stderr } = await home.cli(command);
      expect([code === 0, stderr]).toEqual([false, expect.stringMatching(/did not write \("[a-z]+.*SIGHTBRIDGE_HOME/)]);
    }
    expect([everythingIn(home.root), statSync(home.root).mode]).toEqual(before);
    expect(contentsOf(home.root, Object.keys(files))).toEqual(files);
  });

  test('that holds only a request written by hand is ours', async (context) => {
    const home = scratchHome(context);
    fill(home.root, {
      '.DS_Store': '',
      'inbox/first.txt': `[ANALYSIS_REQUEST]\nfile: ${home.write('a.png', await textImage('Hand 5120'))}\n`,
    });
    await home.cli(['start']);
    expect((await resultOf(home, 'first')).text).toBe('Hand 5120');
  });

  test('that release 0.1.0 had only just made is ours, whatever has been put in it since', async (context) => {
    const home = scratchHome(context);
    for (const name of OUR_FOLDERS.filter((folder) => folder !== 'index'))
      mkdirSync(join(home.root, name), { recursive: true });
    fill(home.root, { 'notes.md': 'Mine' });
    expect((await home.look(home.write('a.png', await textImage('Old 4471')))).text).toBe('Old 4471');
  });
});

test('a text file in the inbox that is no request is answered once, and stays until it is mended', async (context) => {
  const home = scratchHome(context);
  const line = `file: ${home.write('a.png', await textImage('Mended 3390'))}\n`;
  await home.cli(['start']);
  writeRequest(home, 'note', line);
  expect((await resultOf(home, 'note')).error.message).toMatch(/starts with \[ANALYSIS_REQUEST]/);
  await home.cli(['stop']);
  await home.look('a.png');
  expect(readFileSync(home.paths.requestFile('note'), 'utf8')).toBe(line);
  expect(JSON.parse((await home.cli(['status', '--json'])).stdout).requests.map(({ id }) => id)).not.toContain('note');
  writeRequest(home, 'note', `[ANALYSIS_REQUEST]\n${line}`);
  expect((await resultOf(home, 'note-2')).text).toBe('Mended 3390');
});

test('uninstalling leaves what the user has added to the plugin', async (context) => {
  const home = scratchHome(context);
  await home.cli(['install', 'claude-code']);
  const plugin = join(home.folder, '.claude', 'skills', 'sightbridge');
  fill(plugin, { 'hooks/mine.js': 'mine' });
  await home.cli(['uninstall', 'claude-code']);
  expect(everythingIn(plugin)).toEqual(['hooks', join('hooks', 'mine.js')]);
});

const stem = fc.constantFrom(
  'app',
  'todo',
  'data',
  'source',
  'request',
  '1-2-plan',
  'ahead-of-time',
  '.tmp-notes',
  'page-1-96',
  '说明',
);
const ending = fc.constantFrom('.txt', '.json', '.md', '.png', '.c', '.bin', '.log', '.state', '.lease');
const subfolder = fc.constantFrom('', '', '', 'app', 'todo.state', 'old/deep', '.git');
const content = fc.oneof(
  fc.string({ minLength: 1 }),
  fc.json(),
  fc.constant('{"id":"app","version":1}'),
  fc.constant('Notes\n[ANALYSIS_REQUEST]\n'),
);
const foreignFile = fc
  .tuple(fc.constantFrom('', 'src', ...OUR_FOLDERS), subfolder, stem, ending, content)
  .map(([folder, below, name, end, text]) => [join(folder, below, name + end), text]);
/** Without a file where another needs a folder. */
const foreignFiles = fc
  .array(foreignFile, { minLength: 120, maxLength: 160 })
  .map((files) => Object.fromEntries(files.filter(([name]) => !name.endsWith('todo.state'))));

async function readPruneAndDelete(home, picture) {
  expect((await home.look(picture, '--depth', 'detailed')).status).toBe('done');
  // Under IDs that the foreign files have too.
  for (const id of ['app', 'todo', 'data']) {
    if (!existsSync(home.paths.requestFile(id))) writeRequest(home, id, `[ANALYSIS_REQUEST]\nfile: ${picture}\n`);
  }
  await until(async () => JSON.parse((await home.cli(['status', '--json'])).stdout).requests.length === 0);
  await home.cli(['stop']);
  for (const id of ['app', 'data']) await home.cli(['delete', id]);
  const [kept, ...others] = storedIds(home.paths);
  deleteResults(home.paths, others.slice(0, 2));
  rmSync(home.paths.resultFile(kept, 'json'));
  ageEverything(home.root);
  await prune(home.paths, DEFAULT_SETTINGS);
  emptyScratch(home.paths);
}

test('reading, pruning and deleting leave every foreign file as it was', async () => {
  const bytes = await textImage('Ours 7001');
  await fc.assert(
    fc.asyncProperty(foreignFiles, async (files) => {
      const home = new TestHome();
      try {
        home.paths.prepare();
        fill(home.root, { ...files, ...PROJECT });
        ageEverything(home.root);
        await readPruneAndDelete(home, home.write('a.png', bytes));
        expect(contentsOf(home.root, Object.keys({ ...files, ...PROJECT }))).toEqual({ ...files, ...PROJECT });
        expect(storedIds(home.paths)).toEqual([]);
        expect(home.filesContaining(bytes)).toEqual([]);
      } finally {
        await home.dispose();
      }
    }),
    { seed: 20_261_229, numRuns: 4, endOnFailure: true },
  );
});
