/** The bridge's side of the model's process, which it starts on demand, gives one task at a time, and ends when idle. */
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { freeMemory, requireFit } from '../../models/machine-fit.ts';
import type { VisionModel } from '../../models/manifest.ts';
import { entryPath, THIS_RUNTIME } from '../../protocol/install.ts';
import { NO_TELEMETRY } from '../../protocol/telemetry.ts';
import { quote } from '../quote.ts';
import { EngineError, type Prompt, type Reply } from '../vision-engine.ts';

export interface ModelTask {
  model: VisionModel;
  folder: string;
  prompt: Prompt;
  maxTokens: number;
}

export type TaskOutcome = { reply: Reply } | { fault: string };

function modelFailure({ title, name }: VisionModel, cause: string): EngineError {
  const fix = `Ask again. If it fails again, close other programs, and have its files checked with \`sightbridge models add ${name}\`.`;
  return new EngineError({ code: 'model_failed', message: `${title} ${cause}.`, fix });
}

/** Rejects as soon as the signal is aborted. */
async function waitFor(earlier: Promise<unknown>, signal: AbortSignal): Promise<void> {
  const over = new AbortController();
  if (!signal.aborted) await Promise.race([earlier, once(signal, 'abort', { signal: over.signal })]);
  over.abort();
  signal.throwIfAborted();
}

export class ModelProcess {
  #running?: { child: ChildProcess; folder: string; ended: Promise<TaskOutcome> };
  #queue: Promise<unknown> = Promise.resolve();
  #idleTimer?: NodeJS.Timeout;

  run(task: ModelTask, idleMs: number, signal: AbortSignal): Promise<Reply> {
    const reply = waitFor(this.#queue, signal).then(() => this.#perform(task, idleMs, signal));
    this.#queue = Promise.allSettled([this.#queue, reply]).then(() => {});
    return reply;
  }

  async #perform(task: ModelTask, idleMs: number, signal: AbortSignal): Promise<Reply> {
    clearTimeout(this.#idleTimer);
    if (this.#running?.folder !== task.folder || !this.#running.child.connected) await this.#stop();
    const { child, ended } = (this.#running ??= ModelProcess.#start(task));
    try {
      // A process that has died says so through `ended`.
      child.send(task, () => {});
      const outcome = await Promise.race([
        once(child, 'message', { signal }).then(([sent]): TaskOutcome => sent),
        ended,
      ]);
      if ('fault' in outcome)
        throw modelFailure(task.model, `stopped before it had answered (${quote(outcome.fault)})`);
      this.#idleTimer = setTimeout(() => (this.#queue = this.#queue.then(() => this.#stop())), idleMs).unref();
      return outcome.reply;
    } catch (error) {
      // Nothing else interrupts a network in the middle of a step.
      await this.#stop();
      throw error;
    }
  }

  /** It gets none of the bridge's variables, which may hold an agent's key. */
  static #start({ model, folder }: ModelTask): { child: ChildProcess; folder: string; ended: Promise<TaskOutcome> } {
    requireFit(model, freeMemory());
    const { SystemRoot, SIGHTBRIDGE_MODEL_THREADS } = process.env;
    const env = { SystemRoot, SIGHTBRIDGE_MODEL_THREADS, ...NO_TELEMETRY };
    const options = { env, execArgv: [], stdio: 'ignore' as const, windowsHide: true };
    const child = fork(entryPath(THIS_RUNTIME, 'vision-model'), options);
    const ended = once(child, 'exit').then(
      ([code, signal]) => ({ fault: signal ?? `exit code ${code}` }),
      (error: Error) => ({ fault: error.message }),
    );
    return { child, folder, ended };
  }

  /** Its memory is free by the time that the next one asks how much there is. */
  async #stop(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    running?.child.kill('SIGKILL');
    await running?.ended;
  }
}
