import { parentPort } from 'node:worker_threads';
import { openPdf } from './pdf-document.ts';
import type { ReadLayer, SecondReaderData } from './second-reader.ts';

async function readBackwards({ bytes, password, numbers, port, stopped }: SecondReaderData): Promise<void> {
  const pdf = openPdf(bytes, password);
  for (const number of numbers.toReversed()) {
    if (Atomics.load(stopped, 0)) break;
    await pdf
      .withPage(number, async (page) => {
        const layer = page.layer?.();
        // The bridge finds a page's damage by reading it itself.
        if (layer && !page.damage?.()) port.postMessage({ number, layer } satisfies ReadLayer);
      })
      .catch(() => undefined);
  }
  pdf.close();
}

parentPort?.on(
  'message',
  (data: SecondReaderData) => void readBackwards(data).then(() => parentPort?.postMessage('finished')),
);
