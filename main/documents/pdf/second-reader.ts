/**
 * A thread that reads the text layers of a long PDF from the last page backwards, while the bridge reads forwards.
 * Nobody waits for it: a page that it has not reached, or cannot read, is read as usual.
 */
import { join } from 'node:path';
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import { INSTALL_ROOT } from '../../protocol/install.ts';
import type { FileBytes, Layer } from '../document.ts';

export interface SecondReaderData {
  bytes: Uint8Array;
  password?: string;
  /** In the order in which the bridge will want them. */
  numbers: number[];
  port: MessagePort;
  /** Shared. Its one number is set once no more pages are wanted. */
  stopped: Int32Array;
}

export interface ReadLayer {
  number: number;
  layer: Layer;
}

/** With fewer pages, the bridge is done before the thread has started. */
const LEAST_PAGES = 60;
/** The thread gets a copy of the file. */
const MOST_BYTES = 64 * 1024 * 1024;

/** A new thread spends its first hundred pages warming up, so one that has finished is kept this long. */
const KEPT_MS = 60_000;
/** A thread that has not finished its page by then hangs on it. */
const GRACE_MS = 2000;

let spare: { worker: Worker; timer: NodeJS.Timeout } | undefined;

function releaseSpare(): Worker | undefined {
  clearTimeout(spare?.timer);
  const worker = spare?.worker;
  spare = undefined;
  return worker;
}

function keepAsSpare(worker: Worker): void {
  void releaseSpare()?.terminate();
  spare = { worker, timer: setTimeout(() => void releaseSpare()?.terminate(), KEPT_MS).unref() };
}

function startThread(): Worker {
  const worker = new Worker(join(INSTALL_ROOT, 'dist', 'node', 'second-reader.js'));
  // The bridge reads the pages that a failed thread leaves.
  worker.on('error', () => {});
  return worker;
}

export class SecondReader {
  readonly #layers = new Map<number, Layer>();
  readonly #channel = new MessageChannel();
  readonly #stopped = new Int32Array(new SharedArrayBuffer(4));
  #busy?: Worker;

  static isWorthwhile(bytes: FileBytes, numbers: number[]): boolean {
    return numbers.length >= LEAST_PAGES && bytes.length <= MOST_BYTES;
  }

  constructor(file: Omit<SecondReaderData, 'port' | 'stopped'>) {
    const worker = releaseSpare() ?? startThread();
    const data: SecondReaderData = { ...file, port: this.#channel.port2, stopped: this.#stopped };
    this.#busy = worker.once('message', () => {
      this.#busy = undefined;
      keepAsSpare(worker);
    });
    worker.postMessage(data, [data.port]);
    worker.unref();
  }

  take(number: number): Layer | undefined {
    for (let received; (received = receiveMessageOnPort(this.#channel.port1));) {
      const read: ReadLayer = received.message;
      this.#layers.set(read.number, read.layer);
    }
    const layer = this.#layers.get(number);
    // The two have met.
    if (this.#layers.delete(number)) this.stop();
    return layer;
  }

  stop(): void {
    this.#channel.port1.close();
    Atomics.store(this.#stopped, 0, 1);
    setTimeout(() => void this.#busy?.terminate(), GRACE_MS).unref();
  }
}
