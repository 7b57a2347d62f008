import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { resultOf, until, writeRequest } from '../support/bridge.js';
import { scratchHome } from '../support/home.js';
import { scannedPdf, textImage } from '../support/pictures.js';
import { never, startOpenAi } from '../vision/support/models.js';
import { addEngine } from '../vision/support/setup.js';

const REGION = { x: 0, y: 50, width: 150, height: 40 };

async function threeReadings(home) {
  const bytes = await textImage(['Secret 6315', 'Below 9022']);
  const file = home.write('a.png', bytes);
  const whole = await home.look(file);
  const other = await home.look(home.write('other.png', await textImage('Other 1187')));
  const part = await home.look(whole.source, '--region', Object.values(REGION).join());
  return { bytes, other, whole, part, summary: await home.look(file, '--depth', 'summary') };
}

describe.concurrent('the readings of one source', () => {
  test('stand together in the history, and a region says that it is one', async (context) => {
    const home = scratchHome(context);
    const { whole, other, part, summary } = await threeReadings(home);
    expect(part).toMatchObject({ text: 'Below 9022', region: REGION });
    expect((await home.cli(['result', part.id])).stdout).toMatch(
      /<agent_status>[^]*Only the region 0,50,150,40 of \d+ × \d+ pixels was read/,
    );
    expect(readFileSync(whole.path, 'utf8')).not.toContain('Only the region');
    const rows = (await home.cli(['history'])).stdout.trim().split('\n');
    expect(rows.map((row) => [row.split(' ')[0], row.includes('└')])).toEqual([
      [summary.id, false],
      [part.id, true],
      [whole.id, true],
      [other.id, false],
    ]);
    expect(rows[1]).toContain('(region 0,50,150,40)');
    const listed = JSON.parse((await home.cli(['history', '--json'])).stdout);
    expect(listed.map(({ id }) => id)).toEqual([summary.id, part.id, other.id, whole.id]);
    expect(new Set(listed.map(({ entry }) => entry)).size).toBe(2);
  });

  test('go together, also those of release 0.1.0, and deleting one alone says that others remain', async (context) => {
    const home = scratchHome(context);
    const { bytes, whole, other, part, summary } = await threeReadings(home);
    await home.cli(['stop']);
    rmSync(join(home.root, 'index'), { recursive: true, force: true });
    writeFileSync(home.paths.resultFile(part.id, 'json'), JSON.stringify({ ...part, region: undefined }));
    expect((await home.cli(['result', part.id])).stdout).toContain('Only the region 0,50,150,40');
    expect(await home.cli(['delete', summary.id])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('--all-readings'),
    });
    expect([whole, part].map(({ source }) => existsSync(source))).toEqual([true, true]);
    await home.cli(['delete', '--all-readings', whole.id]);
    for (const trace of [bytes, 'Secret', 'Below']) expect(home.filesContaining(trace)).toEqual([]);
    expect(readdirSync(home.paths.sources)).toEqual([other.id]);
    expect(readdirSync(join(home.root, 'index'))).toEqual([expect.stringContaining(other.id)]);
  });

  test('include one that is still under way', async (context) => {
    const home = scratchHome(context);
    const model = await startOpenAi(context, never);
    const bytes = await textImage('Waiting 2764');
    const first = await home.look(home.write('a.png', bytes));
    await home.cli(['look', 'a.png', '--engine', await addEngine(home, model), '--timeout', '0']);
    await until(() => model.calls.length > 0);
    expect((await home.cli(['delete', '--all-readings', first.id])).code).toBe(0);
    expect([home.filesContaining(bytes), home.filesContaining('Waiting 2764')]).toEqual([[], []]);
  });
});

test('a password for a second try under the same ID opens the PDF, and no password outlives its request', async (context) => {
  const home = scratchHome(context);
  const pdf = await scannedPdf([['Locked 8830']], {
    saveOptions: 'encrypt=aes-256,user-password=pw-9917,owner-password=pw-9917',
  });
  const request = `[ANALYSIS_REQUEST]\nfile: ${home.write('locked.pdf', pdf)}\n`;
  const offer = (id) => writeFileSync(join(home.paths.inbox, `${id}.password`), 'pw-9917\n');
  await home.cli(['start']);
  writeRequest(home, 'doc', request);
  expect((await resultOf(home, 'doc')).error.code).toBe('password_required');
  offer('doc');
  writeRequest(home, 'doc', request);
  expect(await resultOf(home, 'doc-2')).toMatchObject({ status: 'done', text: 'Locked 8830' });
  expect(home.filesContaining('pw-9917')).toEqual([]);

  for (const [id, text] of [
    ['faulty', `${request}depth: deep\n`],
    ['headless', 'file: locked.pdf\n'],
  ]) {
    offer(id);
    writeRequest(home, id, text);
    await resultOf(home, id);
    expect(home.filesContaining('pw-9917')).toEqual([]);
  }
  offer('doc');
  await home.cli(['delete', 'doc']);
  expect(home.filesContaining('pw-9917')).toEqual([]);
});
