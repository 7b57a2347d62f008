/** Keeps the OCR models loaded between requests, and frees them after a long idle time. */
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Ocr } from '../perception/contract.ts';

const IDLE_MS = 30 * 60 * 1000;

interface Loaded {
  identity: string;
  ocr: Promise<Ocr>;
  users: number;
  idleTimer?: NodeJS.Timeout;
}

let current: Loaded | undefined;

/** Changes when the weights do, also where files are replaced inside the same folder. */
export async function weightsIdentity(folder: string): Promise<string> {
  if (!folder) return 'bundled';
  // Loading the weights explains a folder that cannot be read.
  const names = await readdir(folder).catch(() => []);
  const files = await Promise.all(names.sort().map((name) => stat(join(folder, name)).catch(() => undefined)));
  return JSON.stringify([folder, names, files.map((file) => [file?.size, file?.mtimeMs])]);
}

function retire(loaded: Loaded): void {
  clearTimeout(loaded.idleTimer);
  if (current === loaded) current = undefined;
  if (loaded.users === 0) loaded.ocr.then((ocr) => ocr.release()).catch(() => undefined);
}

function load(folder: string, identity: string): Loaded {
  if (current?.identity === identity) return current;
  if (current) retire(current);
  const ocr = import('../perception/ocr.ts').then(({ createOcr }) => createOcr({ weightsFolder: folder || undefined }));
  const loaded: Loaded = { identity, ocr, users: 0 };
  ocr.catch(() => retire(loaded));
  current = loaded;
  return loaded;
}

export async function withOcr<Value>(folder: string, work: (ocr: Ocr) => Promise<Value>): Promise<Value> {
  const loaded = load(folder, await weightsIdentity(folder));
  loaded.users++;
  try {
    return await work(await loaded.ocr);
  } finally {
    loaded.users--;
    clearTimeout(loaded.idleTimer);
    if (current === loaded) loaded.idleTimer = setTimeout(() => retire(loaded), IDLE_MS).unref();
    else retire(loaded);
  }
}
