import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { SightbridgeError, toFailure } from '../main/protocol/errors.ts';
import { MAX_DROP_MEGABYTES, type ReadOptions, type Started } from '../main/protocol/ipc.ts';
import { call } from './api.ts';

async function bytesOf(file: File): Promise<Uint8Array<ArrayBuffer>> {
  const name = JSON.stringify(file.name);
  if (file.size > MAX_DROP_MEGABYTES * 1024 * 1024) {
    throw new SightbridgeError(
      'drop_too_large',
      `${name} is over ${MAX_DROP_MEGABYTES} MB, too large to drop.`,
      'Use "Open files" for it.',
    );
  }
  return new Uint8Array(
    await file.arrayBuffer().catch(() => {
      throw new SightbridgeError(
        'drop_unreadable',
        `${name} is a folder, or cannot be read.`,
        'Drop the files themselves.',
      );
    }),
  );
}

/** One after another, so that only one is in memory. */
export async function readDroppedFiles(files: File[], options: ReadOptions): Promise<Started> {
  const all: Started = { ids: [], failures: [] };
  for (const file of files) {
    try {
      const { ids, failures } = await call('readFile', { ...options, name: file.name, bytes: await bytesOf(file) });
      all.ids.push(...ids);
      all.failures.push(...failures);
    } catch (error) {
      all.failures.push(toFailure(error));
    }
  }
  return all;
}

/** Takes files dropped anywhere on the window, and tells whether some are being held over it. */
export function useFileDrop(onDrop: (files: File[]) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  const latest = useRef(onDrop);
  latest.current = onDrop;

  useLayoutEffect(() => {
    const listening = new AbortController();
    const onFiles = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void => {
      document.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          handle(event);
        },
        { signal: listening.signal },
      );
    };
    onFiles('dragover', () => setDragging(true));
    // Leaving one element for another has a related target; leaving the window has none.
    onFiles('dragleave', ({ relatedTarget }) => setDragging(relatedTarget !== null));
    onFiles('drop', ({ dataTransfer }) => {
      setDragging(false);
      latest.current([...(dataTransfer?.files ?? [])]);
    });
    return () => listening.abort();
  }, []);
  return isDragging;
}
