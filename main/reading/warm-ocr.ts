/** Keeps the OCR models loaded between requests, and frees them after a long idle time. */
import { findOcrWeights, weightsIdentity, type WeightsPlaces } from '../models/ocr-weights.ts';
import type { Ocr } from '../perception/contract.ts';

export { hasOnlyCarriedWeights, weightsIdentity } from '../models/ocr-weights.ts';

const IDLE_MS = 30 * 60 * 1000;

interface Loaded {
  identity: string;
  ocr: Promise<Ocr>;
  users: number;
  idleTimer?: NodeJS.Timeout;
}

let current: Loaded | undefined;

function retire(loaded: Loaded): void {
  clearTimeout(loaded.idleTimer);
  if (current === loaded) current = undefined;
  if (loaded.users === 0) loaded.ocr.then((ocr) => ocr.release()).catch(() => undefined);
}

function load(places: WeightsPlaces, identity: string): Loaded {
  if (current?.identity === identity) return current;
  if (current) retire(current);
  const ocr = import('../perception/ocr.ts').then(async ({ createOcr }) => createOcr(await findOcrWeights(places)));
  const loaded: Loaded = { identity, ocr, users: 0 };
  ocr.catch(() => retire(loaded));
  current = loaded;
  return loaded;
}

export async function withOcr<Value>(places: WeightsPlaces, work: (ocr: Ocr) => Promise<Value>): Promise<Value> {
  const loaded = load(places, await weightsIdentity(places));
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
