/** Tells the benchmark where the time of a reading goes. It costs nothing while nobody listens. */
import { channel } from 'node:diagnostics_channel';

export const STAGES = channel('sightbridge.stages');

/** Stages nest. `worked` is the time that a network thread spent on one question, in milliseconds. */
export type StageEvent = { begins: string } | { ends: string } | { network: string; worked: number };

export async function timed<Value>(stage: string, work: () => Value | Promise<Value>): Promise<Value> {
  STAGES.publish({ begins: stage } satisfies StageEvent);
  try {
    return await work();
  } finally {
    STAGES.publish({ ends: stage } satisfies StageEvent);
  }
}
