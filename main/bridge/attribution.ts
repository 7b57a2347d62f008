/**
 * Keeps a note, which another thread can read, of whose code the main thread is running. Where that code hangs, the
 * request with a step under way is often another, which only waits for its next line.
 */
import { createHash } from 'node:crypto';
import { promiseHooks } from 'node:v8';

export const NOBODY = 0;

/** A number for the request that fits the shared memory, and that each thread can work out for itself. */
export function tagOf(id: string): number {
  return createHash('sha256').update(id).digest().readInt32BE() || 1;
}

export type OnBehalfOf = <Value>(id: string, work: () => Value) => Value;

/** Whatever follows from the promises that `work` makes counts as that request's too. */
export function startAttributing(note: (tag: number) => void): OnBehalfOf {
  const owners = new WeakMap<Promise<unknown>, number>();
  let current = NOBODY;
  const enter = (tag: number): void => note((current = tag));
  promiseHooks.createHook({
    init: (promise) => void (current !== NOBODY && owners.set(promise, current)),
    before: (promise) => enter(owners.get(promise) ?? NOBODY),
    after: () => enter(NOBODY),
  });
  return (id, work) => {
    const outer = current;
    enter(tagOf(id));
    try {
      return work();
    } finally {
      enter(outer);
    }
  };
}
