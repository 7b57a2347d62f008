/** Recovery from a kill, and the cost of a long history. */
import { appendFileSync, cpSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from '../../main/page/statistics.ts';
import { killBridge } from '../../test/support/bridge.js';
import { TestHome } from '../../test/support/home.js';
import { textImage } from '../../test/support/pictures.js';

const ROUNDS = 15;
const KILLS = 5;
/** Long enough for the prune that follows a start. */
const SETTLE_MS = 10_000;

async function medianMs(rounds, ...actions) {
  const times = actions.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, action] of actions.entries()) {
      const start = performance.now();
      await action();
      times[index].push(performance.now() - start);
    }
  }
  return times.map(median);
}

async function homeWithResults(count, picture) {
  const home = new TestHome();
  home.picture = home.write('a.png', picture);
  const result = await home.look(home.picture);
  await home.cli(['stop']);
  for (let index = 1; index < count; index++) {
    const id = `stored-${index}`;
    writeFileSync(home.paths.resultFile(id, 'json'), JSON.stringify({ ...result, id }));
    cpSync(result.path, home.paths.resultFile(id, 'md'));
    cpSync(dirname(result.source), home.paths.sourceFolder(id), { recursive: true });
    appendFileSync(home.paths.historyFile, `${id}\n`);
  }
  await home.cli(['start']);
  return home;
}

async function read(home, ...flags) {
  const { text } = await home.look(home.picture, ...flags);
  if (!text.includes('58213')) throw new Error(`Wrong answer: ${text}`);
}

export default async function run() {
  const picture = await textImage('Order 58213 failed');
  const homes = [await homeWithResults(100, picture), await homeWithResults(10_000, picture)];
  try {
    await sleep(SETTLE_MS);
    const submits = await medianMs(ROUNDS, ...homes.map((home) => () => read(home)));
    const listings = await medianMs(ROUNDS, ...homes.map((home) => () => home.cli(['history'])));
    const [recovery] = await medianMs(KILLS, () => killBridge(homes[0]).then(() => read(homes[0], '--no-cache')));
    return [
      { measure: 'From kill -9 to the next uncached answer', value: recovery / 1000, unit: 's', atMost: 3 },
      {
        measure: 'A `look` with 10,000 stored results, against 100',
        value: submits[1] / submits[0],
        unit: '×',
        atMost: 2,
      },
      {
        measure: '`history` with 10,000 stored results, against 100',
        value: listings[1] / listings[0],
        unit: '×',
        atMost: 2,
      },
    ];
  } finally {
    for (const home of homes) await home.dispose();
  }
}
