import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { RESULT_VERSION } from '../../main/protocol/result.ts';
import { SETTINGS_VERSION } from '../../main/protocol/settings.ts';
import { resultOf } from '../support/bridge.js';
import { scratchHome } from '../support/home.js';

const STORED_ROOT = '/home/me/.sightbridge';
const VERSIONS = readdirSync(import.meta.dirname).filter((name) => name.startsWith('version-'));

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const filesIn = (folder, ending) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));

/** Stored paths are absolute, so they are moved along with the home. */
function restoredHome(context, version) {
  const home = scratchHome(context);
  cpSync(join(import.meta.dirname, version), home.root, { recursive: true });
  for (const name of readdirSync(home.root, { recursive: true }).filter((entry) => /\.(json|md|txt)$/.test(entry))) {
    const path = join(home.root, name);
    writeFileSync(path, readFileSync(path, 'utf8').replaceAll(STORED_ROOT, home.root.replaceAll('\\', '/')));
  }
  return home;
}

test('the formats of this release have a stored home', () => {
  expect(VERSIONS).toContain(`version-${Math.max(RESULT_VERSION, SETTINGS_VERSION)}`);
});

describe.each(VERSIONS)('a home stored in %s', (version) => {
  test('keeps its settings, also through a change', async (context) => {
    const home = restoredHome(context, version);
    const { version: _, engines, ...stored } = readJson(home.paths.settingsFile);
    expect((await home.cli(['config', 'set', 'theme', 'dark'])).code).toBe(0);
    for (const [name, value] of Object.entries(stored))
      expect((await home.cli(['config', 'get', name])).stdout).toBe(`${value}\n`);
    expect(readJson(home.paths.settingsFile).engines).toEqual(engines);
    expect((await home.cli(['engine', 'list'])).stdout).toMatch(/team.*qwen3-vl.*(?<!not )allowed/);
  });

  test('answers its unfinished requests, and opens its results whole', async (context) => {
    const home = restoredHome(context, version);
    const stored = filesIn(home.paths.results, '.json').map(readJson);
    const [[waiting], [claimed]] = [home.paths.inbox, home.paths.work].map((folder) =>
      filesIn(folder, '.txt').map((path) => basename(path, '.txt')),
    );
    await home.cli(['start']);
    expect(await resultOf(home, claimed)).toMatchObject({ status: 'done', text: 'Ticket 9416', name: 'claimed.png' });
    expect(await resultOf(home, waiting)).toMatchObject({
      status: 'done',
      depth: 'extract',
      focus: 'ticket #7',
      text: expect.stringContaining('7305'),
    });

    const { stdout: history } = await home.cli(['history']);
    expect(stored).toHaveLength(4);
    for (const result of stored) {
      expect(JSON.parse((await home.cli(['result', result.id, '--json'])).stdout)).toMatchObject(result);
      expect(history).toContain(result.id);
      expect(statSync(result.source).size).toBeGreaterThan(0);
    }
  });
});
