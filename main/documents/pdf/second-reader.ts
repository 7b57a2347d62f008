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
}

export interface ReadLayer {
  number: number;
  layer: Layer;
}

/** With fewer pages, the bridge is done before the thread has started. */
const LEAST_PAGES = 60;
/** The thread gets a copy of the file. */
const MOST_BYTES = 64 * 1024 * 1024;

export class SecondReader {
  readonly #layers = new Map<number, Layer>();
  readonly #channel = new MessageChannel();
  #worker?: Worker;

  static isWorthwhile(bytes: FileBytes, numbers: number[]): boolean {
    return numbers.length >= LEAST_PAGES && bytes.length <= MOST_BYTES;
  }

  constructor(file: Omit<SecondReaderData, 'port'>) {
    const workerData: SecondReaderData = { ...file, port: this.#channel.port2 };
    this.#worker = new Worker(join(INSTALL_ROOT, 'dist', 'node', 'second-reader.js'), { workerData, transferList: [workerData.port] });
    this.#worker.on('error', () => this.stop());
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
    void this.#worker?.terminate();
    this.#worker = undefined;
  }
}
