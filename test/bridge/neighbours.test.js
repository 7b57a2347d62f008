/** One request's trouble is its own. */
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { listClaims } from '../../main/exchange/claims.ts';
import { readProgress } from '../../main/exchange/progress.ts';
import { injectFaults, logEvents, resultOf, until, writeRequest, writeSettings } from '../support/bridge.js';
import { scratchHome } from '../support/home.js';
import { scannedPdf, textImage } from '../support/pictures.js';
import { completion, startOpenAi } from '../vision/support/models.js';
import { addEngine, codesOf, succeed } from '../vision/support/setup.js';

const countOf = (home, wanted) => logEvents(home).filter(({ event }) => event === wanted).length;
const linesOf = (count, line) => Array.from({ length: count }, (_, index) => line(index));
const ask = async (home, engine) => JSON.parse((await home.cli(['ask', 'Go on', '--engine', engine, '--json'])).stdout);

/** Gives its ID, once the bridge has begun on its pages. */
async function begin(home, file) {
  const { id } = JSON.parse((await home.cli(['look', file, '--json', '--timeout', '0'])).stdout);
  await until(() => readProgress(home.paths, id));
  return id;
}

test('a reply of 4 MB is asked for once, and stalls nothing', async (context) => {
  const home = scratchHome(context);
  const long = linesOf(400_000, (index) => `w${(index * 7919).toString(36)} is`).join(' ');
  const model = await startOpenAi(context, completion({ content: long }));
  writeSettings(home, { stallSeconds: 10 });
  expect(await ask(home, await addEngine(home, model))).toMatchObject({ status: 'done', text: long });
  expect([model.calls.length, countOf(home, 'started')]).toEqual([1, 1]);
});

test('a request that hangs the bridge between its steps fails alone and once, while another is in mid-step', async (context) => {
  const home = scratchHome(context);
  injectFaults(home, {});
  writeSettings(home, { stallSeconds: 4 });
  const scan = home.write(
    'scan.pdf',
    await scannedPdf(linesOf(12, (page) => linesOf(30, (line) => `Sheet ${page} holds line number ${line}`))),
  );
  let id;
  const model = await startOpenAi(context, async () => {
    id ??= await begin(home, scan);
    await until(() => readProgress(home.paths, id)?.pagesDone > 0);
    return 'HANG';
  });
  expect(await ask(home, await addEngine(home, model))).toMatchObject({
    status: 'failed',
    error: { code: 'reader_stalled', fix: expect.not.stringContaining('damaged') },
  });
  expect(await resultOf(home, id)).toMatchObject({ status: 'done', pageCount: 12 });
  expect([model.calls.length, countOf(home, 'stalled')]).toEqual([1, 1]);
});

test('a request that waits for its model is not blamed for the crashes of others', async (context) => {
  const home = scratchHome(context);
  injectFaults(home, {});
  const bad = home.write('bad.png', Buffer.concat([await textImage('Bad'), Buffer.from('CRASH')]));
  let crashing;
  const model = await startOpenAi(context, async () => {
    await (crashing ??= home.cli(['look', bad, bad, bad, bad]));
    return 'Still here';
  });
  expect(await ask(home, await addEngine(home, model))).toMatchObject({ status: 'done', text: 'Still here' });
  expect(countOf(home, 'started')).toBeGreaterThan(12);
});

test(
  'a table of 2,000 rows is slow, not hung, and a screenshot goes past it',
  { timeout: 400_000 },
  async (context) => {
    const home = scratchHome(context);
    writeSettings(home, { stallSeconds: 3 });
    const rows = linesOf(
      2000,
      (row) =>
        `SO-${4000 + row}      ${String(((row * 7919) % 9000) + 1000)}.50      ${['Paid', 'Open', 'Late'][row % 3]}      depot-${row % 7}`,
    );
    const id = await begin(home, home.write('table.png', await textImage(rows, { size: 14 })));
    expect((await home.look(home.write('shot.png', await textImage('Quick 3318')))).text).toBe('Quick 3318');
    expect(listClaims(home.paths)).toContain(id);
    await until(() => existsSync(home.paths.resultFile(id, 'json')), 380_000);
    expect(await resultOf(home, id)).toMatchObject({
      status: 'done',
      text: expect.stringMatching(/SO-4001[^]*SO-5999/),
    });
    expect(countOf(home, 'started')).toBe(1);
  },
);

test('the key data of a very long text is slow, not hung', async (context) => {
  const home = scratchHome(context);
  writeSettings(home, { stallSeconds: 3 });
  const text = linesOf(
    150_000,
    (epoch) => `Epoch ${epoch}: loss=${(1 / (epoch + 1)).toFixed(6)}, saved to /tmp/run/${epoch}.pt`,
  ).join('\n');
  const notebook = home.write(
    'long.ipynb',
    JSON.stringify({ nbformat: 4, cells: [{ cell_type: 'code', source: 'train()', outputs: [{ text }] }] }),
  );
  const result = await home.look(notebook, '--depth', 'extract');
  expect([result.status, result.text.includes('/tmp/run/149999.pt'), countOf(home, 'started')]).toEqual([
    'done',
    true,
    1,
  ]);
});

test('a step that gets only a tenth of a core is given its time', async (context) => {
  const home = scratchHome(context);
  injectFaults(home, {});
  writeSettings(home, { stallSeconds: 3 });
  expect(
    (await home.look(home.write('a.png', Buffer.concat([await textImage('Starved 7741'), Buffer.from('SHARE')])))).text,
  ).toBe('Starved 7741');
});

test('a screenshot goes between the plots of a notebook', async (context) => {
  const home = scratchHome(context);
  const plots = await Promise.all(
    linesOf(10, (plot) => textImage(linesOf(60, (line) => `Plot ${plot} has the value ${line * 37} at this point`))),
  );
  const cells = plots.map((plot) => ({
    cell_type: 'code',
    source: 'plot()',
    outputs: [{ data: { 'image/png': plot.toString('base64') } }],
  }));
  const screenshot = home.write('shot.png', await textImage('Between 5529'));
  const id = await begin(home, home.write('plots.ipynb', JSON.stringify({ nbformat: 4, cells })));
  const quick = await home.look(screenshot);
  await resultOf(home, id);
  expect(readFileSync(home.paths.historyFile, 'utf8')).toBe(`${quick.id}\n${id}\n`);
});

test('folders that are deleted under a live bridge are made again', async (context) => {
  const home = scratchHome(context);
  const request = `[ANALYSIS_REQUEST]\nfile: ${home.write('a.png', await textImage('Again 6652'))}\n`;
  await succeed(home, 'start');
  for (const folder of ['work', 'inbox', 'sources', 'results']) {
    rmSync(home.paths[folder], { recursive: true });
    await until(() => existsSync(home.paths[folder]), 30_000);
    writeRequest(home, folder, request);
    expect((await resultOf(home, folder)).text).toBe('Again 6652');
    await until(() => listClaims(home.paths).length === 0);
  }
  expect(countOf(home, 'started')).toBe(1);
});

test('a garbled history is rebuilt from the results', async (context) => {
  const home = scratchHome(context);
  const results = [];
  for (const text of ['One 1', 'Two 2', 'Three 3'])
    results.unshift(await home.look(home.write('a.png', await textImage(text))));
  await home.cli(['stop']);
  const ids = results.map(({ id }) => id);
  for (const garbled of [
    '',
    Buffer.from([0, 255, 47, 10, 7]),
    `${ids[2]}\n${ids[1]}\n${ids[0].slice(0, 9)}`,
    `${ids[0]}\n`,
  ]) {
    writeFileSync(home.paths.historyFile, garbled);
    expect(JSON.parse((await home.cli(['history', '--json'])).stdout).map(({ id }) => id)).toEqual(ids);
    expect((await home.cli(['result', '--plain'])).stdout).toBe('Three 3\n');
  }
});

test('where an engine refuses its key, the built-in engine answers at the depth that was asked for', async (context) => {
  const home = scratchHome(context);
  const refuse = () => ({ status: 401 });
  const engine = await addEngine(home, await startOpenAi(context, refuse, { sight: refuse }));
  const file = home.write('a.png', await textImage(['Thank you for your order', 'Total: $1,204.50']));
  for (const depth of ['extract', 'summary', 'detailed']) {
    const [standIn, builtin] = [
      await home.look(file, '--depth', depth, '--engine', engine),
      await home.look(file, '--depth', depth),
    ];
    expect(standIn).toMatchObject({
      status: 'partial',
      depth,
      engine: 'builtin',
      text: builtin.text,
      error: { code: 'engine_unauthorised' },
    });
    expect(codesOf(standIn)).toContain('builtin_instead');
  }
});
