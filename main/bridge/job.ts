/** One claimed request, on its way to a result. */
import { readFile } from 'node:fs/promises';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { analyse } from '../analysis/analyse.ts';
import type { AnalysisContext } from '../analysis/context.ts';
import { readRequest } from '../exchange/claims.ts';
import type { Home } from '../exchange/home.ts';
import { readNotes } from '../exchange/notes.ts';
import { loadSettings } from '../exchange/settings-file.ts';
import { indexSource } from '../exchange/source-index.ts';
import { resolveSourcePath } from '../exchange/source-path.ts';
import { checkSourceFile, keepFile, keepWordBoxes } from '../exchange/sources.ts';
import { SightbridgeError, toFailure } from '../protocol/errors.ts';
import { type AnalysisRequest, needsFile, withDefaults } from '../protocol/request.ts';
import { type Answer, failedAnswer, type Result } from '../protocol/result.ts';
import { BUILTIN_ENGINE, type Settings } from '../protocol/settings.ts';
import { CrashRecord } from './crash-record.ts';
import { collectPassword, keepSource, keyFor, loadEarlier, loadSource, weightsPlaces } from './job-inputs.ts';
import { logFault } from './log.ts';
import { ProgressWriter } from './progress-writer.ts';
import { type ReadAheadMemory, type Stores, storesFor, storesForReadAhead } from './stores.ts';
import { sourceNameOf, toResult } from './to-result.ts';
import type { Contender, Turns } from './turns.ts';

export interface JobServices {
  home: Home;
  turns: Turns;
  readAhead: ReadAheadMemory;
}

export class Job {
  readonly #services: JobServices;
  readonly #id: string;
  readonly #contender: Contender;
  readonly #crashes: CrashRecord;
  readonly #cancellation = new AbortController();
  /** The names of the steps so far, by their kind. */
  readonly #steps = new Map<string, Set<string>>();

  constructor(services: JobServices, id: string, arrival: number) {
    this.#services = services;
    this.#id = id;
    this.#contender = { priority: 'normal', partsDone: 0, arrival };
    this.#crashes = new CrashRecord(services.home, id);
  }

  cancel(): void {
    this.#cancellation.abort(
      new SightbridgeError('cancelled', 'The request was cancelled.', 'Send it again if you need it.'),
    );
  }

  /** Never throws: a failure is a result too. Only a read-ahead has none. */
  async run(): Promise<Result | undefined> {
    const { home, turns } = this.#services;
    const { settings, problem } = loadSettings(home);
    let request = withDefaults({}, settings.depth);
    let answer: Answer;
    try {
      request = withDefaults(readRequest(home.claimFile(this.#id)), settings.depth);
      this.#contender.priority = request.priority;
      answer = await (request.priority === 'ahead'
        ? this.#readAhead(request, settings)
        : this.#answer(request, settings));
    } catch (error) {
      const { signal } = this.#cancellation;
      if (!(error instanceof SightbridgeError) && !signal.aborted) logFault(home, 'request fault', error);
      answer = failedAnswer(toFailure(signal.aborted ? signal.reason : error));
    } finally {
      turns.leave(this.#contender);
    }
    if (request.priority === 'ahead') return undefined;
    return toResult(home, this.#id, request, problem ? { ...answer, notices: [...answer.notices, problem] } : answer);
  }

  async #answer(request: AnalysisRequest, settings: Settings): Promise<Answer> {
    const { home, readAhead } = this.#services;
    const password = await collectPassword(home, this.#id);
    const path = needsFile(request) ? await keepSource(home, this.#id, request.file ?? '') : undefined;
    // Housekeeping makes up for an entry that cannot be written now.
    const entry = await indexSource(home, this.#id).catch(() => undefined);
    const stores = storesFor(home, this.#id, request, password !== undefined, readAhead);
    const progress = new ProgressWriter(home, this.#id, sourceNameOf(this.#id, request));
    const context: AnalysisContext = {
      ...this.#context(settings, stores, (report) => progress.report(report)),
      corrections: () => readNotes(home, entry ?? this.#id).corrections ?? [],
      keepWordBoxes: (boxes) => keepWordBoxes(home, this.#id, boxes),
    };
    try {
      // In a turn, so that a long queue does not hold all its sources in memory.
      const bytes = await context.turn('load', async () => (path ? loadSource(path) : undefined));
      const before =
        request.kind === 'compare' ? await context.turn('load', () => loadEarlier(request, password)) : undefined;
      return await analyse(
        request,
        bytes && { name: sourceNameOf(this.#id, request), bytes, password },
        context,
        before,
      );
    } finally {
      progress.close();
    }
  }

  async #readAhead(request: AnalysisRequest, settings: Settings): Promise<Answer> {
    const path = resolveSourcePath(request.file ?? '');
    checkSourceFile(path);
    const memory = this.#services.readAhead.begin(path, () => this.cancel());
    const context = this.#context(settings, storesForReadAhead(memory), () => {});
    const bytes = await context.turn('load', () => readFile(path));
    return analyse(
      { ...request, kind: 'read', depth: 'ocr', engine: BUILTIN_ENGINE },
      { name: sourceNameOf(this.#id, request), bytes },
      context,
    );
  }

  #turn<Value>(step: string, work: () => Promise<Value>): Promise<Value> {
    const kind = step.replace(/\d+/g, '');
    const ofKind = (this.#steps.get(kind) ?? new Set<string>()).add(step);
    this.#steps.set(kind, ofKind);
    this.#contender.partsDone = Math.max(this.#contender.partsDone, ofKind.size - 1);
    return this.#services.turns.take(
      this.#contender,
      () => this.#crashes.during(step, work),
      this.#cancellation.signal,
    );
  }

  async #pause(): Promise<void> {
    const { turns } = this.#services;
    await yieldToEventLoop();
    if (turns.noteAdvance()) await this.#crashes.whileWaiting(() => turns.makeWay());
    this.#cancellation.signal.throwIfAborted();
  }

  #context(settings: Settings, stores: Stores, onProgress: AnalysisContext['onProgress']): AnalysisContext {
    const { home } = this.#services;
    const { signal } = this.#cancellation;
    return {
      ...stores,
      settings,
      weights: weightsPlaces(home, settings),
      signal,
      onProgress,
      workFolder: home.workFolder(this.#id),
      turn: (step, work) => this.#turn(step, work),
      pause: () => this.#pause(),
      keepFile: (extension, bytes) => keepFile(home, this.#id, extension, bytes),
      keyFor: (engineName) => keyFor(home, settings, engineName),
    };
  }
}
