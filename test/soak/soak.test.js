import { expect, test } from 'vitest';
import { soak } from './soak.js';

test('every request gets exactly one right answer while the bridge is killed at random', async (context) => {
  context.skip(process.platform !== 'linux', 'needs Linux');
  expect(await soak({ requests: 56, clients: 8, kills: 4, seed: 20_261 })).toMatchObject({ faults: [], killed: 4 });
});
