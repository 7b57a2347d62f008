/** One claimed request, on its way to a result. */
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { analyse } from '../analysis/analyse.ts';
import type { AnalysisContext } from '../analysis/context.ts';
import { readClaim } from '../exchange/claims.ts';
import type { Home } from '../exchange/home.ts';
import { loadSettings } from '../exchange/settings-file.ts';
import { checkSourceFile, resolveSourcePath, savedSource } from '../exchange/sources.ts';
import { SightbridgeError, toFailure } from '../protocol/errors.ts';
import { type AnalysisRequest, needsFile, withDefaults } from '../protocol/request.ts';
import { describeNotice } from '../protocol/result-text.ts';
import { type Answer, failedAnswer, type Result, RESULT_VERSION } from '../protocol/result.ts';
import { BUILTIN_ENGINE, type Settings } from '../protocol/settings.ts';
import { CrashRecord } from './crash-record.ts';
import { collectPassword, keepSource, keyFor, loadSource } from './job-inputs.ts';
import { logFault } from './log.ts';
import { ProgressWriter } from './progress-writer.ts';
import { type ReadAheadMemory, type Stores, storesFor, storesForReadAhead } from './stores.ts';
import type { Contender, Turns } from './turns.ts';

export interface Workshop {
  home: Home;
  turns: Turns;
  readAhead: ReadAheadMemory;
}

export class Job {
  readonly #workshop: Workshop;
  readonly #id: string;
  readonly #contender: Contender;
  readonly #crashes: CrashRecord;
  readonly #cancellation = new AbortController();

  constructor(workshop: Workshop, id: string, arrival: number) {
    this.#workshop = workshop;
    this.#id = id;
    this.#contender = { priority: 'normal', pagesDone: 0, arrival };
    this.#crashes = new CrashRecord(workshop.home, id);
  }

  cancel(): void {
    this.#cancellation.abort(new SightbridgeError('cancelled', 'The request was cancelled.', 'Send it again if you need it.'));
  }

  excuse(): void {
    this.#crashes.excuse();
  }

  /** Never throws: a failure is a result too. Only a read-ahead has none. */
  async run(): Promise<Result | undefined> {
    const { home, turns } = this.#workshop;
    const { settings, problem } = loadSettings(home);
    let request = withDefaults({}, settings.depth);
    let answer: Answer;
    try {
      request = withDefaults(readClaim(home, this.#id), settings.depth);
      this.#contender.priority = request.priority;
      answer = await (request.priority === 'ahead' ? this.#readAhead(request, settings) : this.#answer(request, settings));
    } catch (error) {
      const { signal } = this.#cancellation;
      if (!(error instanceof SightbridgeError) && !signal.aborted) logFault(home, 'request fault', error);
      answer = failedAnswer(toFailure(signal.aborted ? signal.reason : error));
    } finally {
      turns.leave(this.#contender);
    }
    if (request.priority === 'ahead') return undefined;
    return this.#toResult(request, problem ? { ...answer, notices: [...answer.notices, problem] } : answer);
  }

  #nameOf(request: AnalysisRequest): string {
    return request.name ?? (request.file ? basename(request.file) : this.#id);
  }

  async #answer(request: AnalysisRequest, settings: Settings): Promise<Answer> {
    const { home, readAhead } = this.#workshop;
    const password = await collectPassword(home, this.#id);
    const path = needsFile(request) ? await keepSource(home, this.#id, request.file ?? '') : undefined;
    const stores = storesFor(home, this.#id, request, password !== undefined, readAhead);
    const progress = new ProgressWriter(home, this.#id, this.#nameOf(request));
    const context = this.#context(settings, stores, (report) => {
      this.#contender.pagesDone = report.pagesDone;
      progress.report(report);
    });
    try {
      // In a turn, so that a long queue does not hold all its sources in memory.
      const bytes = await context.turn('load', async () => (path ? loadSource(path) : undefined));
      return await analyse(request, bytes && { name: this.#nameOf(request), bytes, password }, context);
    } finally {
      progress.close();
    }
  }

  async #readAhead(request: AnalysisRequest, settings: Settings): Promise<Answer> {
    const path = resolveSourcePath(request.file ?? '');
    checkSourceFile(path);
    const memory = this.#workshop.readAhead.begin(path, () => this.cancel());
    const context = this.#context(settings, storesForReadAhead(memory), () => {});
    const bytes = await context.turn('load', () => readFile(path));
    return analyse({ ...request, kind: 'read', depth: 'ocr', engine: BUILTIN_ENGINE }, { name: this.#nameOf(request), bytes }, context);
  }

  #context(settings: Settings, stores: Stores, onProgress: AnalysisContext['onProgress']): AnalysisContext {
    const { home, turns } = this.#workshop;
    const { signal } = this.#cancellation;
    return {
      ...stores,
      settings,
      signal,
      onProgress,
      turn: (step, work) => turns.take(this.#contender, () => this.#crashes.during(step, work), signal),
      keyFor: (engineName) => keyFor(home, settings, engineName),
    };
  }

  #toResult(request: AnalysisRequest, answer: Answer): Result {
    const { home } = this.#workshop;
    return {
      version: RESULT_VERSION,
      id: this.#id,
      kind: request.kind,
      depth: request.depth,
      focus: request.focus,
      name: this.#nameOf(request),
      source: savedSource(home, this.#id),
      path: home.resultFile(this.#id, 'md'),
      finishedAt: new Date().toISOString(),
      warnings: answer.notices.map(describeNotice),
      ...answer,
    };
  }
}
