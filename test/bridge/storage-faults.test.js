import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { THIS_RUNTIME } from '../../main/protocol/install.ts';
import { waitWhileAlive } from '../../main/supervisor/waiting.ts';
import { injectFaults, resultOf, until } from '../support/bridge.js';
import { scratchHome } from '../support/home.js';
import { textImage } from '../support/pictures.js';

describe.concurrent('storage faults', () => {
  test.for([
    ['ENOSPC', /disk is full.*Free some space/],
    ['EROFS', /read-only.*SIGHTBRIDGE_HOME/],
  ])('%s is named, and nothing is left half done', async ([code, message], context) => {
    const home = scratchHome(context);
    const file = home.write('a.png', await textImage('x'));
    const setFaults = injectFaults(home, { unwritable: { code, below: home.root } });
    expect(await home.cli(['look', file])).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
    setFaults({});
    await home.cli(['start']);
    setFaults({ unwritable: { code, below: home.root } });
    expect(await home.cli(['look', file])).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
    expect([...readdirSync(home.paths.inbox), ...readdirSync(home.paths.sources)]).toEqual([]);
  });

  test('an answer that does not fit on the disk is written once there is room', async (context) => {
    const home = scratchHome(context);
    const setFaults = injectFaults(home, { unwritable: { code: 'ENOSPC', below: home.paths.results } });
    const { error } = await home.look(home.write('a.png', await textImage('Room 4862')));
    expect(error.code).toBe('disk_full');
    setFaults({});
    expect((await resultOf(home, /sightbridge result (\S+)`/.exec(error.fix)[1])).text).toBe('Room 4862');
  });

  test('a client whose home is deleted under it is told, and the next request works', async (context) => {
    const home = scratchHome(context);
    const setFaults = injectFaults(home, { heavy: true });
    const file = home.write('a.png', Buffer.concat([await textImage('Again 9153'), Buffer.from('HEAVY')]));
    const looking = home.look(file);
    await until(() => existsSync(`${home.env.FAULTS_FILE}.heavy`));
    rmSync(home.root, { recursive: true, maxRetries: 5 });
    expect((await looking).error.code).toBe('request_lost');
    setFaults({});
    expect((await home.look(file)).text).toBe('Again 9153');
  });

  test('a client starts no bridge in a home that is half deleted', async (context) => {
    const home = scratchHome(context);
    home.paths.prepare();
    home.write('home/work/left.txt', '[ANALYSIS_REQUEST]\n');
    let checks = 0;
    const check = () => {
      for (const name of ['.sightbridge-home', 'bridge'])
        rmSync(join(home.root, name), { recursive: true, force: true });
      return ++checks === 2 ? 'still waiting' : undefined;
    };
    const wait = { folder: home.paths.results, fileName: 'left.json', timeoutMs: 60_000, check };
    expect(await waitWhileAlive({ home: home.paths, runtime: THIS_RUNTIME }, wait)).toBe('still waiting');
    expect(existsSync(home.paths.bridge)).toBe(false);
  });

  test("Windows' passing EPERM and EBUSY are waited out", async (context) => {
    const home = scratchHome(context);
    injectFaults(home, { lockedFiles: true });
    expect((await home.cli(['config', 'set', 'theme', 'dark'])).code).toBe(0);
    expect((await home.look(home.write('a.png', await textImage('Locked 2749')))).text).toBe('Locked 2749');
  });

  test('a damaged cache entry is read again, and a damaged result is named and passed over', async (context) => {
    const home = scratchHome(context);
    const file = home.write('a.png', await textImage('Total 3851'));
    const first = await home.look(file);
    expect((await home.look(file)).cached).toBe(true);
    for (const damage of ['{"vers', '{"version":1,"value":{"text":"Total 9999"}}']) {
      for (const name of readdirSync(home.paths.cache)) writeFileSync(join(home.paths.cache, name), damage);
      const again = await home.look(file);
      expect([again.text, Boolean(again.cached)]).toEqual(['Total 3851', false]);
    }
    writeFileSync(home.paths.resultFile(first.id, 'json'), '{}');
    expect(await home.cli(['result', first.id])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`is damaged. Its text may still be in ${first.path}`),
    });
    expect(JSON.parse((await home.cli(['history', '--json'])).stdout)).toHaveLength(3);
  });
});
