import { chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { startAnthropicMock } from '../support/anthropic-mock.js';
import { CLAUDE_BINARY, ClaudeClient } from '../support/claude-client.js';
import { scratchHome } from '../support/home.js';
import { needPosix } from '../support/needs.js';
import { TEXT_ONLY_PROVIDER } from './support.js';

/** The only client that the doctor can find is the pinned one. */
function doctor(context, home, variables) {
  const client = new ClaudeClient(TEXT_ONLY_PROVIDER.ANTHROPIC_BASE_URL, {
    ...home.env,
    PATH: dirname(CLAUDE_BINARY),
    ...variables,
  });
  context.onTestFinished(() => client.dispose());
  return home.cli(['doctor'], { env: client.env });
}

test('a sound install passes with a real read, which leaves nothing in the history', async (context) => {
  const home = scratchHome(context);
  await home.cli(['install', 'claude-code']);
  const { code, stdout } = await doctor(context, home);
  expect(stdout).toMatch(
    /ok +Reading.*\nok +Claude Code: .*6 tools.*\nok +Claude Code version: 2\..*\nok +Claude Code settings.*\nnote +Codex/,
  );
  expect(code).toBe(0);
  expect(home.filesContaining('checkout.ts')).toEqual([]);
});

test('each fault is named with its fix', async (context) => {
  const home = scratchHome(context);
  for (const client of ['claude-code', 'codex']) await home.cli(['install', client]);
  home.write('home/settings.json', '{ "depth": ');
  home.write('.claude/settings.json', '{ "disableAllHooks": true }');
  home.write('.codex/config.toml', '');
  const { code, stdout } = await doctor(context, home);
  expect(code).toBe(1);
  expect(stdout).toMatch(/FAULT Settings: .*damaged.*\n +Fix: Mend/);
  expect(stdout).toMatch(/FAULT Claude Code settings: .*\n +Fix: Remove "disableAllHooks"/);
  expect(stdout).toMatch(/FAULT Codex: .*\n +Fix: Run `sightbridge install codex`/);
});

test('a blind engine, a launcher that cannot run and a plugin that stands aside are found', async (context) => {
  needPosix(context);
  const home = scratchHome(context);
  const blind = await startAnthropicMock(() => 'A pleasant picture.');
  context.onTestFinished(() => blind.close());
  home.write(
    'home/settings.json',
    JSON.stringify({ engine: 'eye', engines: { eye: { kind: 'anthropic', model: 'any', url: blind.url } } }),
  );
  await home.cli(['install', 'claude-code']);
  chmodSync(join(home.folder, '.claude', 'skills', 'sightbridge', 'bin', 'sightbridge'), 0o600);
  const { stdout } = await doctor(context, home, { ANTHROPIC_BASE_URL: '', PATH: home.folder });
  expect(blind.requests).not.toHaveLength(0);
  expect(stdout).toMatch(/FAULT Engine eye: .*\n +Fix: ./);
  expect(stdout).toMatch(/FAULT Claude Code: Its launcher does not start/);
  expect(stdout).toMatch(/note +Claude Code version: `claude` is not on PATH/);
  expect(stdout).toMatch(/note +Claude Code settings: The plugin stands aside.*\n.*agentPlugin on/);
});

test('a home that cannot be written is one fault, not several', async (context) => {
  const home = scratchHome(context);
  const { code, stdout } = await doctor(context, home, { SIGHTBRIDGE_HOME: join(home.write('file', 'x'), 'home') });
  expect(code).toBe(1);
  expect(stdout.match(/FAULT \w+/g)).toEqual(['FAULT Home']);
});
