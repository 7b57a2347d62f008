/** Replaces the images in a notebook that the client has read. The cells keep the IDs that its editing tool needs. */
import { readFileSync } from 'node:fs';
import type { NotebookCell } from './events.ts';
import { fromBase64, type Reader } from './reader.ts';

/** What the client puts in place of a cell's outputs when they are large, as most plots are. */
const LEFT_OUT = /^Outputs are too large/;

interface StoredCell {
  id?: string;
  outputs?: { data?: Record<string, string | string[]> }[];
}

function storedImages(stored: StoredCell[], { cell_id }: NotebookCell): string[] {
  const cell = stored.find(({ id }, index) => (id ?? `cell-${index}`) === cell_id);
  return (cell?.outputs ?? []).flatMap(({ data }) => {
    const image = data?.['image/png'] ?? data?.['image/jpeg'];
    return image ? [[image].flat().join('')] : [];
  });
}

function storedCells(path: string): StoredCell[] {
  try {
    return JSON.parse(readFileSync(path, 'utf8').trim()).cells;
  } catch {
    // The file has changed since the client read it. The client's own note on the missing outputs stands.
    return [];
  }
}

/** Undefined where there are no images. */
export async function cellsAsText(
  reader: Reader,
  path: string,
  cells: NotebookCell[],
): Promise<NotebookCell[] | undefined> {
  const stored = storedCells(path);
  const images = cells.flatMap((cell, index) =>
    (cell.outputs ?? []).flatMap((output) => {
      const leftOut = LEFT_OUT.test(output.text ?? '') ? storedImages(stored, cell) : [];
      const data = output.image ? [output.image.image_data] : leftOut;
      return data.map((image) => ({ output, wanted: fromBase64(`Image in cell ${cell.cell_id ?? index}`, image) }));
    }),
  );
  if (images.length === 0) return undefined;
  const texts = await reader.texts(images.map(({ wanted }) => wanted));
  for (const [index, { output }] of images.entries()) {
    output.text = [output.text, texts[index]].filter(Boolean).join('\n');
    delete output.image;
  }
  return cells;
}
