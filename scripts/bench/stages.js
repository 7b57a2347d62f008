/** Where the time goes on the real captures in ../shared, beside what the networks alone cost. */
import { join } from 'node:path';
import sharp from 'sharp';
import { toPixels } from '../../main/documents/images/pixels.ts';
import { NETWORK_THREADS } from '../../main/models/cores.ts';
import { sumOf } from '../../main/page/statistics.ts';
import { createOcr } from '../../main/perception/ocr.ts';
import { STAGES, timed } from '../../main/perception/stages.ts';
import { picturesIn, SHARED } from '../../test/ocr/scoring.js';

/** A stage's time is counted without that of the stages inside it. */
function listen() {
  const [stages, networks, open] = [new Map(), new Map(), []];
  const add = (totals, name, ms) => totals.set(name, (totals.get(name) ?? 0) + ms / 1000);
  let last = 0;
  const hear = ({ begins, network, worked }) => {
    if (network) return add(networks, network, worked);
    if (open.length > 0) add(stages, open.at(-1), performance.now() - last);
    last = performance.now();
    return begins ? open.push(begins) : open.pop();
  };
  STAGES.subscribe(hear);
  return { stages, networks, stop: () => STAGES.unsubscribe(hear) };
}

export default async function run() {
  const ocr = await createOcr();
  async function readAll(folder) {
    for (const path of picturesIn(join(SHARED, folder))) {
      const pixels = await timed('decoding', () => toPixels(sharp(path, { autoOrient: true })));
      await timed('the rest', () => ocr.read(pixels));
    }
  }
  await readAll('screens');
  const { stages, networks, stop } = listen();
  await readAll('captures');
  stop();
  await ocr.release();
  const totalOf = (times) => sumOf([...times.values()], Number);
  const rowsOf = (times, name) =>
    [...times].sort((a, b) => b[1] - a[1]).map(([key, value]) => ({ measure: name(key), value, unit: 's' }));
  return [
    { measure: 'All stages', value: totalOf(stages), unit: 's' },
    ...rowsOf(stages, (stage) => (networks.has(stage) ? `${stage}, with what feeds it` : stage)),
    {
      measure: `The networks alone, shared by ${NETWORK_THREADS} threads`,
      value: totalOf(networks) / NETWORK_THREADS,
      unit: 's',
    },
    ...rowsOf(networks, (network) => `${network}, on all threads together`),
  ];
}
