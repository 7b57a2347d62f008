/** Shares the networks' work among threads. ONNX Runtime blocks its caller, and small inputs do not spread over cores. */
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
// Loaded here too, since the release for Intel Macs cannot load in a new thread once all that had it have ended.
import 'onnxruntime-node';
import { NETWORK_THREADS } from '../../models/cores.ts';
import type { OcrWeights } from '../../models/ocr-weights.ts';
import { bestOf } from '../../page/statistics.ts';
import { errorFrom } from '../../protocol/errors.ts';
import { INSTALL_ROOT } from '../../protocol/install.ts';
import { NO_TELEMETRY } from '../../protocol/telemetry.ts';
import type { Pause } from '../contract.ts';
import { type StageEvent, STAGES, timed } from '../stages.ts';
import { closeGate, createGate } from './gate.ts';
import type { Question, ThreadData, ThreadReply } from './network-thread.ts';
import type { Answered, Asked, NetworkName } from './questions.ts';

/** Each thread has its next questions at hand, so that it goes on while this one is busy. */
const QUEUED: Record<NetworkName, number> = { scene: 2, detector: 2, shapes: 16, ppOcr: 2 };
/** A thread's own objects are few and short-lived. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 4 };

/** One question, and what to do with its answer. */
export interface Errand<Name extends NetworkName> {
  asked: Asked<Name>;
  take(answer: Answered<Name>): void;
}

class NetworkThread {
  readonly waiting: { resolve(reply: ThreadReply): void; reject(error: unknown): void }[] = [];
  readonly #weights: OcrWeights;
  readonly #gate = createGate();
  #worker?: Worker;

  constructor(weights: OcrWeights) {
    this.#weights = weights;
  }

  async ask<Name extends NetworkName>(question: Question<Name>): Promise<Answered<Name>> {
    const worker = (this.#worker ??= this.#start());
    worker.ref();
    worker.postMessage(question);
    const reply = await new Promise<ThreadReply>((resolve, reject) => this.waiting.push({ resolve, reject }));
    if ('failure' in reply) throw errorFrom(reply.failure);
    STAGES.publish({ network: question.name, worked: reply.worked } satisfies StageEvent);
    return reply.answer as Answered<Name>;
  }

  readonly #close = (): void => closeGate(this.#gate);

  async end(): Promise<void> {
    this.#close();
    await this.#worker?.terminate();
  }

  #start(): Worker {
    const entry = join(INSTALL_ROOT, 'dist', 'node', 'networks.js');
    const workerData: ThreadData = { weights: this.#weights, gate: this.#gate };
    const worker = new Worker(entry, { workerData, execArgv: [], resourceLimits: RESOURCE_LIMITS });
    worker.on('message', (reply: ThreadReply) => {
      this.waiting.shift()?.resolve(reply);
      if (this.waiting.length === 0) worker.unref();
    });
    let cause: unknown = new Error('The networks were released.');
    process.on('exit', this.#close);
    worker.on('error', (error) => (cause = error));
    // The next question starts a new one.
    return worker.on('exit', () => {
      process.off('exit', this.#close);
      this.#worker = undefined;
      for (const { reject } of this.waiting.splice(0)) reject(cause);
    });
  }
}

export class NetworkPool {
  readonly #threads: NetworkThread[];

  constructor(weights: OcrWeights) {
    // A client of an older release may have started this process, and a thread cannot change its environment.
    Object.assign(process.env, NO_TELEMETRY);
    this.#threads = Array.from({ length: NETWORK_THREADS }, () => new NetworkThread(weights));
  }

  async load(name: NetworkName): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.ask({ name })));
  }

  /** Errands are drawn as threads come free, so a generator does its work beside theirs. */
  run<Name extends NetworkName>(name: Name, errands: Iterable<Errand<Name>>, pause: Pause): Promise<void> {
    return timed(name, () => this.#run(name, errands, pause));
  }

  async #run<Name extends NetworkName>(name: Name, errands: Iterable<Errand<Name>>, pause: Pause): Promise<void> {
    const running = new Set<Promise<void>>();
    for (const { asked, take } of errands) {
      const thread = bestOf(this.#threads, ({ waiting }) => -waiting.length) as NetworkThread;
      const errand: Promise<void> = thread.ask({ name, asked }).then((answer) => {
        take(answer);
        running.delete(errand);
      });
      // Its failure is met below, but perhaps only after a pause.
      errand.catch(() => undefined);
      running.add(errand);
      await pause();
      if (running.size >= QUEUED[name] * NETWORK_THREADS) await Promise.race(running);
    }
    await Promise.all(running);
  }

  async release(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.end()));
  }
}
