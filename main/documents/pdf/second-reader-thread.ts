import { workerData } from 'node:worker_threads';
import { openPdf } from './pdf-document.ts';
import type { ReadLayer, SecondReaderData } from './second-reader.ts';

const { bytes, password, numbers, port }: SecondReaderData = workerData;
const pdf = openPdf(bytes, password);
for (const number of numbers.toReversed()) {
  await pdf.withPage(number, async (page) => {
    const layer = page.layer?.();
    // The bridge finds a page's damage by reading it itself.
    if (layer && !page.damage?.()) port.postMessage({ number, layer } satisfies ReadLayer);
  }).catch(() => undefined);
}
