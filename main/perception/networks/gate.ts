/** A thread that is ended inside ONNX Runtime aborts the whole process. This keeps it out first. */

/** Slots of the memory that the two threads share. */
const [INSIDE, CLOSED] = [0, 1];
const LONGEST_WAIT_MS = 10_000;

export const createGate = (): Int32Array => new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));

/** For the network thread. Does nothing once the gate is closed. */
export async function passGate(gate: Int32Array, work: () => Promise<void>): Promise<void> {
  Atomics.store(gate, INSIDE, 1);
  if (!Atomics.load(gate, CLOSED)) await work();
  Atomics.store(gate, INSIDE, 0);
  Atomics.notify(gate, INSIDE);
}

/** For its owner. It blocks until the thread is out, so that it can serve while the process exits. */
export function closeGate(gate: Int32Array): void {
  Atomics.store(gate, CLOSED, 1);
  Atomics.wait(gate, INSIDE, 1, LONGEST_WAIT_MS);
}
