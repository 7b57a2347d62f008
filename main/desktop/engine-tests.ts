import type { Failure } from '../protocol/errors.ts';
import type { EngineTest } from '../protocol/ipc-state.ts';
import { engineNamed } from '../protocol/locality.ts';
import { engineIdentity, type Settings } from '../protocol/settings.ts';
import type { Jobs } from './jobs.ts';

/** The latest sight test of each engine. It is kept here, so that it outlasts the settings' view and the window. */
export class EngineTests {
  readonly #tests = new Map<string, EngineTest>();
  readonly #jobs: Jobs;
  readonly #onChange: () => void;

  constructor(jobs: Jobs, onChange: () => void) {
    this.#jobs = jobs;
    this.#onChange = onChange;
  }

  list(): EngineTest[] {
    return [...this.#tests.values()];
  }

  /** Gives the failure, if there is one. */
  async run(name: string, settings: Settings): Promise<Failure | undefined> {
    const identity = engineIdentity(engineNamed(settings, name));
    const { id, finished } = await this.#jobs.start({ kind: 'engine-test', engine: name });
    const test: EngineTest = { name, identity, jobId: id };
    this.#tests.set(name, test);
    this.#onChange();
    const result = await finished;
    if (!this.#jobs.wasCancelled(result)) test.outcome = result.error ?? 'passed';
    this.#onChange();
    return result.error;
  }

  /** For an engine that was changed or removed. */
  forget(name: string): void {
    const test = this.#tests.get(name);
    this.#tests.delete(name);
    if (test) this.#jobs.cancel(test.jobId);
  }
}
