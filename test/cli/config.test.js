import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeSettings } from '../support/bridge.js';
import { scratchHome } from '../support/home.js';
import { textImage } from '../support/pictures.js';

test('changes from several commands at once are all kept, with keys of later releases', async (context) => {
  const home = scratchHome(context);
  writeSettings(home, '\ufeff{\r\n"fromTheFuture": 1\r\n}');
  await Promise.all(
    [
      ['depth', 'Summary'],
      ['history-days', '7'],
      ['launchAtLogin', 'yes'],
    ].map((pair) => home.cli(['config', 'set', ...pair])),
  );
  expect((await home.cli(['config', 'get', 'depth'])).stdout).toBe('summary\n');
  expect(JSON.parse(readFileSync(home.paths.settingsFile, 'utf8'))).toEqual({
    version: 1,
    fromTheFuture: 1,
    depth: 'summary',
    historyDays: 7,
    launchAtLogin: true,
  });
});

test('a wrong value is refused with the right ones', async (context) => {
  const home = scratchHome(context);
  expect(await home.cli(['config', 'set', 'depth', 'deep'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('ocr, extract, summary, detailed'),
  });
  expect((await home.cli(['config', 'list'])).stdout).toContain('depth = ocr\n');
});

test('damaged settings are kept and reported, and the engines in them are not used', async (context) => {
  const home = scratchHome(context);
  const file = home.write('a.png', await textImage('Invoice 6620'));
  const engines = { far: { kind: 'openai', model: 'm', url: 'https://engine.invalid/v1' } };
  for (const damaged of [
    JSON.stringify({ ocrEngine: 'far', engines }).slice(0, -1),
    JSON.stringify({ ocrEngine: 'far', engines, depth: 7 }),
  ]) {
    writeSettings(home, damaged);
    expect(await home.cli(['config', 'set', 'depth', 'ocr'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('is damaged'),
    });
    expect(await home.look(file)).toMatchObject({
      text: 'Invoice 6620',
      engine: 'builtin',
      leftMachine: false,
      warnings: [expect.stringContaining('settings.json is damaged')],
    });
    expect(readFileSync(home.paths.settingsFile, 'utf8')).toBe(damaged);
  }
});
