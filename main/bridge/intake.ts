/** Decides when a file in the inbox is whole. An editor or an agent may still be writing it. */
import { attempt } from '../exchange/files.ts';
import type { Home } from '../exchange/home.ts';
import { isGeneratedId } from '../exchange/ids.ts';
import { type Arrival, listArrivals } from '../exchange/inbox.ts';
import { readTypedFile } from '../exchange/typed-files.ts';
import { parseRequest } from '../protocol/request-text.ts';

/** How long a file must stay as it is: the less finished it looks, the longer. */
const SETTLE_MS = { ours: 0, whole: 500, withoutLineEnd: 2000, unreadable: 4000 };

function settleTime({ id, path }: Arrival): number {
  const text = attempt(() => readTypedFile(path, 'request')) ?? '';
  if (!attempt(() => parseRequest(text))) return SETTLE_MS.unreadable;
  if (!/[\r\n]$/.test(text)) return SETTLE_MS.withoutLineEnd;
  return isGeneratedId(id) ? SETTLE_MS.ours : SETTLE_MS.whole;
}

export class Intake {
  readonly #home: Home;
  #settling = new Map<string, { state: string; readyAt: number }>();

  constructor(home: Home) {
    this.#home = home;
  }

  /** The requests that can be claimed now, and how soon another will be. */
  look(): { ready: Arrival[]; nextInMs?: number } {
    const now = performance.now();
    const ready: Arrival[] = [];
    const settling = new Map<string, { state: string; readyAt: number }>();
    for (const arrival of listArrivals(this.#home)) {
      const known = this.#settling.get(arrival.path);
      const readyAt = known?.state === arrival.state ? known.readyAt : now + settleTime(arrival);
      if (readyAt <= now) ready.push(arrival);
      else settling.set(arrival.path, { state: arrival.state, readyAt });
    }
    this.#settling = settling;
    const soonest = [...settling.values()].reduce((least, { readyAt }) => Math.min(least, readyAt), Infinity);
    return { ready, nextInMs: settling.size > 0 ? soonest - now : undefined };
  }
}
