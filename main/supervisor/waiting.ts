import { isMarkedAsHome } from '../exchange/adoption.ts';
import { watchFolder } from '../exchange/files.ts';
import type { Connection } from './connection.ts';
import { type Health, HealthWatch, isStopped } from './health.ts';
import { tendBridge } from './lifecycle.ts';

const POLL_MS = 200;

interface Wait<Value> {
  /** The file events worth waking for. */
  folder: string;
  fileName: string;
  timeoutMs: number;
  signal?: AbortSignal;
  /** Gives a value to end the waiting. */
  check(health: Health): Value | undefined;
}

/** Waits for something that the bridge does, and keeps a bridge alive meanwhile. Gives up where `stop` holds. */
export async function waitWhileAlive<Value>(connection: Connection, wait: Wait<Value>): Promise<Value | undefined> {
  const watch = new HealthWatch(connection.home);
  const deadline = performance.now() + wait.timeoutMs;
  const wasMarked = isMarkedAsHome(connection.home.root);
  // A home that loses its mark is being deleted. Starting a bridge in it would fail, or bring it back.
  const isBeingDeleted = (): boolean => wasMarked && !isMarkedAsHome(connection.home.root);
  let wake = (): void => {};
  const onAbort = (): void => wake();
  const unwatch = watchFolder(wait.folder, (name) => name === wait.fileName && wake());
  wait.signal?.addEventListener('abort', onAbort);
  try {
    for (;;) {
      const health = watch.look();
      const value = wait.check(health);
      if (value !== undefined) return value;
      const timeLeft = deadline - performance.now();
      if (timeLeft <= 0 || wait.signal?.aborted) return undefined;
      if (isStopped(connection.home)) {
        if (health.verdict === 'dead') return undefined;
      } else if (!isBeingDeleted()) await tendBridge(connection, health);
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, Math.min(POLL_MS, timeLeft));
        wake = (): void => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
  } finally {
    unwatch();
    wait.signal?.removeEventListener('abort', onAbort);
  }
}
