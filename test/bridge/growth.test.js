import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { listClaims } from '../../main/exchange/claims.ts';
import { newId } from '../../main/exchange/ids.ts';
import { prune } from '../../main/exchange/prune.ts';
import { forgetReadAhead } from '../../main/exchange/scratch.ts';
import { isUnfinished, submit } from '../../main/exchange/submit.ts';
import { DEFAULT_SETTINGS } from '../../main/protocol/settings.ts';
import { send } from '../../main/supervisor/client.ts';
import { age, connectionTo, until, writeSettings } from '../support/bridge.js';
import { scratchHome } from '../support/home.js';
import { textImage } from '../support/pictures.js';

async function settled(home) {
  await until(() => listClaims(home.paths).length === 0);
}

describe.concurrent('growth', () => {
  test('deleting a result removes its source and cached text, unless another result needs them', async (context) => {
    const home = scratchHome(context);
    const file = home.write('a.png', await textImage('Private 7362'));
    const [first, second] = [await home.look(file), await home.look(file)];
    await settled(home);
    await home.cli(['delete', first.id]);
    expect([existsSync(first.source), existsSync(second.source)]).toEqual([false, true]);
    const third = await home.look(file);
    expect(third.cached).toBe(true);
    await settled(home);
    await home.cli(['delete', second.id, third.id]);
    expect(home.filesContaining('Private 7362')).toEqual([]);
    expect(home.filesContaining(readFileSync(file))).toEqual([]);
  });

  test('the bridge prunes old results and logs, whose lines hold no read text', async (context) => {
    const home = scratchHome(context);
    const old = await home.look(home.write('old name.png', await textImage('Ancient 1946')));
    const recent = await home.look(home.write('b.png', await textImage('Recent 2853')));
    await home.cli(['stop']);
    const log = join(home.paths.logs, 'bridge.log');
    expect(readFileSync(log, 'utf8')).not.toMatch(/Ancient|old name/);
    age(home.paths.resultFile(old.id, 'json'), 31);
    writeFileSync(log, 'x'.repeat(2_000_000));
    await home.cli(['start']);
    await until(() => home.filesContaining('Ancient 1946').length === 0);
    expect([existsSync(old.source), existsSync(recent.source), existsSync(recent.path)]).toEqual([false, true, true]);
    expect(statSync(log).size).toBeLessThan(1000);
  });

  test('pruning by size takes the oldest, and never what is in use', async (context) => {
    const home = scratchHome(context);
    const results = [];
    for (const code of [4411, 5522, 6633]) {
      results.push(
        await home.look(home.write('a.png', Buffer.concat([await textImage(`Size ${code}`), randomBytes(400_000)]))),
      );
    }
    await home.cli(['stop']);
    const waiting = await submit(home.paths, { source: { bytes: randomBytes(2_000_000), name: 'b.png' } });
    const abandoned = newId();
    mkdirSync(home.paths.sourceFolder(abandoned));
    for (const id of [waiting, abandoned]) age(home.paths.sourceFolder(id), 90);
    const settings = { ...DEFAULT_SETTINGS, historyMegabytes: 1 };
    await prune(home.paths, settings);
    expect(readdirSync(home.paths.sources)).toHaveLength(4);
    for (const { id } of results) age(home.paths.resultFile(id, 'json'), 1);
    await prune(home.paths, settings);
    expect(readdirSync(home.paths.sources).sort()).toEqual([results[1].id, results[2].id, waiting].sort());
  });

  test('an image read ahead leaves no trace, and answers a request for it from memory', async (context) => {
    const home = scratchHome(context);
    writeSettings(home, { depth: 'detailed' });
    const readAhead = async (bytes) => {
      const id = await send(connectionTo(home), { source: { bytes, name: 'clipboard.png' }, priority: 'ahead' });
      await until(() => !isUnfinished(home.paths, id));
    };
    const [unasked, asked] = [await textImage('Unasked 5817'), await textImage('Asked 6928')];
    await readAhead(unasked);
    expect(home.filesContaining('Unasked')).toEqual([]);
    expect(home.filesContaining(unasked)).toEqual([expect.stringContaining(home.paths.scratch)]);
    await readAhead(asked);
    expect(home.filesContaining(unasked)).toEqual([]);
    expect(readdirSync(home.paths.results)).toEqual([]);
    expect(await home.look(home.write('a.png', asked), '--depth', 'ocr')).toMatchObject({
      text: 'Asked 6928',
      cached: true,
    });
    forgetReadAhead(home.paths);
    expect(readdirSync(home.paths.scratch)).toEqual([]);
  });
});
