/** What the parts of the benchmark share in taking and comparing times. */
import { sumOf } from '../../main/page/statistics.ts';

export async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export const geometricMean = (values) => Math.exp(sumOf(values, Math.log) / values.length);

/** For each task, its best time in seconds. They take turns, so that drift is shared. */
export async function bestTimesOf(rounds, tasks) {
  const best = tasks.map(() => Infinity);
  for (let round = 0; round < rounds; round++)
    for (const [index, task] of tasks.entries()) best[index] = Math.min(best[index], await secondsOf(task));
  return best;
}

export const ratioRow = (measure, value, atMost) => ({ measure, value, unit: '×', atMost });
