import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { SMALL_VISION_MODEL } from '../../main/models/manifest.ts';
import { addressOf, sendRange, startHub } from '../models/hub.js';
import { textImage } from '../support/pictures.js';
import { needRealModels, REAL } from '../vision/support/real-models.js';
import { OLLAMA, startRoutes } from '../vision/support/servers.js';
import { sharedApp } from './support/app.js';

const useApp = sharedApp(afterAll, { env: { SIGHTBRIDGE_MODEL_THREADS: '1' } });

test('a question about a reading is answered under it, with no model', async (context) => {
  const app = await useApp(context);
  const lines = ['Customer: Harbour Freight', 'Total due: 1,284.50'];
  await app.home.look(app.home.write('order.png', await textImage(lines, { size: 30 })));
  await app.openEntry('order.png');
  const answer = app.page.getByRole('region', { name: 'Answer', exact: true });
  for (const [question, expected] of [
    ['What is the total due?', /1,284\.50[^]*No model has answered/],
    ['Is it raining?', /^Nothing that was read or measured[^]*add a vision model in the settings/],
  ]) {
    await app.page.getByLabel('Ask about this picture').fill(question);
    await app.page.keyboard.press('Enter');
    await expect.poll(() => answer.innerText()).toMatch(expected);
  }
  await expect.poll(() => app.page.locator('.entry-excerpt').first().innerText()).toContain('Harbour Freight');
});

test('a server that is found, or a hosted service, fills the form', async (context) => {
  const app = await useApp(context);
  const ollama = await startRoutes(context, OLLAMA);
  await app.electron.evaluate((_, port) => (process.env.SIGHTBRIDGE_SERVER_PORTS = port), new URL(ollama.url).port);
  await app.button('Settings').click();
  await app.button('Look for servers').click();
  await app.button('Choose qwen3-vl:8b').click();
  await app.button('Add').click();
  await expect
    .poll(() => app.storedSettings().engines.ollama)
    .toEqual({ kind: 'openai', model: 'qwen3-vl:8b', url: `${ollama.url}/v1` });

  await app.page.getByLabel('A hosted service').selectOption('kimi-cn');
  await app.page.getByLabel('Or the variable that holds it').fill('MY_KEY');
  await app.button('Add').click();
  await expect
    .poll(() => app.storedSettings().engines['kimi-cn'])
    .toMatchObject({ url: 'https://api.moonshot.cn/v1', keyEnv: 'MY_KEY' });
  expect(await app.page.getByRole('group', { name: 'kimi-cn' }).getByRole('switch').isChecked()).toBe(false);
});

test(
  'one button fetches a model, which can be cancelled, tests it and puts it to use',
  { timeout: 400_000 },
  async (context) => {
    needRealModels(context);
    const app = await useApp(context);
    const files = SMALL_VISION_MODEL.files.map((file) => [addressOf(file), readFileSync(join(REAL.seeing, file.name))]);
    const hub = await startHub(context, new Map(files));
    await app.button('Settings').click();
    await app.page.getByText('Other ways', { exact: true }).click();
    await app.page.getByLabel('A mirror of the model hub').fill(hub.endpoint);
    const [usual, small] = ['A vision model on this computer', 'A small model'].map((name) =>
      app.page.getByRole('group', { name }),
    );
    expect(await usual.innerText()).toContain('Qwen3.5 2B · 1.8 GB · Apache-2.0');
    await usual.getByRole('button', { name: 'Download' }).click();
    await usual.getByText(/403.*mirror or a folder/).waitFor();

    // At this rate only a cancel ends the download.
    hub.send = (response, bytes) => {
      let sent = 0;
      const drip = setInterval(() => response.write(bytes.subarray(sent, ++sent)), 500);
      response.on('close', () => clearInterval(drip));
    };
    await small.getByRole('button', { name: 'Download' }).click();
    await small.getByRole('button', { name: 'Cancel' }).click();
    await small.getByRole('button', { name: 'Download' }).waitFor();
    hub.send = sendRange;
    await small.getByRole('button', { name: 'Download' }).click();
    await expect.poll(() => app.storedSettings().engine, { timeout: 300_000 }).toBe('local-vision-small');

    await small.getByRole('button', { name: 'Delete the model' }).click();
    await app.page.getByRole('dialog').getByRole('button', { name: 'Delete the model' }).click();
    await expect.poll(() => existsSync(join(app.home.paths.models, 'vision-small'))).toBe(false);
    expect(app.storedSettings().engine).toBe('builtin');
  },
);
