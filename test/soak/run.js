/** `npm run soak [-- SEED]` */
import { soak } from './soak.js';

const SIZE = { requests: 1000, clients: 8, kills: 50 };
const MOST_MEMORY_GROWTH = 1.25;

const seed = Number(process.argv[2] ?? 1 + Math.floor(Math.random() * 1_000_000));
console.log(`Seed ${seed}: ${SIZE.requests} requests from ${SIZE.clients} clients through ${SIZE.kills} kills`);
const { faults, firstMegabytes, lastMegabytes } = await soak({
  ...SIZE,
  seed,
  onProgress: (answered, killed) => answered % 100 === 0 && console.log(`${answered} answered, ${killed} kills`),
});
console.log(
  `Median memory of the bridge: ${Math.round(firstMegabytes)} MB over the first hundred, ${Math.round(lastMegabytes)} MB over the last`,
);
if (!(lastMegabytes <= firstMegabytes * MOST_MEMORY_GROWTH)) faults.push('The memory of the bridge grew.');
console.log(faults.join('\n') || 'Every request has exactly one right answer, and no process is left.');
process.exitCode = faults.length > 0 ? 1 : 0;
