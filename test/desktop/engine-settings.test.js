import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { updateSettings } from '../../main/exchange/settings-file.ts';
import { explain } from '../../main/protocol/messages/messages.ts';
import { startAnthropicMock } from '../support/anthropic-mock.js';
import { ROOT } from '../support/needs.js';
import { sharedApp } from './support/app.js';

const useApp = sharedApp(afterAll);

/** The settings, with one engine whose server answers as `script` says. */
async function withEngine(context, name, script, fields) {
  const app = await useApp(context);
  const model = await startAnthropicMock(script);
  context.onTestFinished(() => model.close());
  const stored = { kind: 'anthropic', model: 'first', url: model.url, ...fields };
  updateSettings(app.home.paths, () => ({ engines: { [name]: stored } }));
  await app.button('Settings').click();
  const engine = app.page.getByRole('group', { name });
  await engine.waitFor();
  const press = (label) => engine.getByRole('button', { name: label, exact: true }).click();
  return { app, model, stored, engine, press };
}

test('adding an engine under a name in use asks first', async (context) => {
  const { app, stored } = await withEngine(context, 'twin', () => '');
  await app.button('Add a vision engine').click();
  for (const [label, value] of Object.entries({ Name: 'twin', Model: 'second', Address: stored.url }))
    await app.page.getByLabel(label, { exact: true }).fill(value);
  const question = app.page.getByRole('dialog', { name: /already an engine called twin/ });
  await app.button('Add').click();
  await question.getByRole('button', { name: 'Cancel' }).click();
  expect(app.storedSettings().engines.twin).toEqual(stored);
  await app.button('Add').click();
  await question.getByRole('button', { name: 'Replace' }).click();
  await expect.poll(() => app.storedSettings().engines.twin.model).toBe('second');
});

test('a test shows its time and can be cancelled, and its outcome outlasts the view', async (context) => {
  let answer = new Promise(() => {});
  const { app, model, engine, press } = await withEngine(context, 'slow', () => answer);
  await press('Test sight');
  await expect.poll(() => engine.getByRole('timer').innerText()).toMatch(/^\d:(?!00)\d\d$/);
  await expect.poll(() => model.requests).toHaveLength(1);
  await press('Cancel');
  await expect.poll(() => engine.getByRole('status').innerText()).toBe('');

  let reply;
  answer = new Promise((resolve) => (reply = resolve));
  await press('Test sight');
  await app.button('New reading').click();
  reply('A cat.');
  await app.button('Settings').click();
  await engine.getByText(/failed the sight test/).waitFor();
});

test('the advice after a timeout can be followed in the window, and editing keeps the rest', async (context) => {
  const limits = { timeoutSeconds: 1, maxSide: 800 };
  const { app, stored, engine, press } = await withEngine(context, 'hasty', () => new Promise(() => {}), limits);
  await press('Test sight');
  await engine.getByText(/timed out.*Edit button and “Limits”/).waitFor();
  await press('Edit');
  await engine.getByText('Limits', { exact: true }).click();
  await engine.getByLabel('Seconds to wait for an answer').fill('600');
  await press('Save');
  await expect.poll(() => app.storedSettings().engines.hasty).toEqual({ ...stored, timeoutSeconds: 600 });
  await expect.poll(() => engine.getByRole('status').innerText()).toBe('');
});

test('no engine failure is explained in the app by a flag or a command', () => {
  const files = [
    'engines/service-failure.ts',
    'engines/http/transport.ts',
    'engines/cli/program.ts',
    'analysis/checks/replies.ts',
    'analysis/vision/consultation.ts',
    'protocol/locality.ts',
  ];
  const source = files.map((file) => readFileSync(join(ROOT, 'main', file), 'utf8')).join('');
  const codes = [...new Set(source.match(/\b(?:engine_[a-z_]+|[a-z]+_engine)\b/g))];
  const fix = 'Run `sightbridge engine add` with --timeout.';
  const needNoCommand = ['engine_busy', 'engine_empty', 'engine_loop', 'engine_refused', 'engine_region'];
  const unexplained = (language) =>
    codes.filter((code) => explain({ code, message: '', fix }, language).fix === fix).sort();
  expect(unexplained('en')).toEqual(needNoCommand);
  expect(unexplained('zh-CN')).toEqual([]);
});
