/** Shows a source's pages to a model, batch by batch, and collects what it says. */
import { createHash } from 'node:crypto';
import type { Prompt } from '../../engines/vision-engine.ts';
import { codeOf, type Failure } from '../../protocol/errors.ts';
import type { ReadPage } from '../../protocol/page-result.ts';
import type { AnalysisRequest } from '../../protocol/request.ts';
import { engineIdentity } from '../../protocol/settings.ts';
import { type ModelView, viewsOf } from '../../reading/model-views.ts';
import type { SourceReading } from '../../reading/source-reading.ts';
import { BadReply } from '../checks/replies.ts';
import { isUnrelated } from '../checks/unrelated.ts';
import type { AnalysisContext } from '../context.ts';
import type { Consultation } from './consultation.ts';
import { readingPrompt } from './prompts.ts';
import { requireSight, testSight, withdrawPassIfBlind } from './sight-test.ts';

export const DEFAULT_MAX_SIDE = 1568;
/** In base64. An agent CLI takes at most 10 MB on stdin. */
const LARGEST_BATCH_BYTES = 8_000_000;
const MOST_BAD_REPLIES_IN_A_ROW = 3;
const CURED_BY_A_SMALLER_BATCH = ['engine_cut_off', 'engine_too_large'];

/** What the model said of one batch. */
export interface Part {
  pages: ReadPage[];
  text: string;
  unrelated: boolean;
}

interface KeptAnswer {
  text: string;
  leftMachine: boolean;
}

export class ModelReader {
  readonly parts: Part[] = [];
  /** Pages that the model should have read, and has not read all of. */
  readonly unread: Set<ReadPage>;
  failure?: Failure;
  readonly #request: AnalysisRequest;
  readonly #reading: SourceReading;
  readonly #model: Consultation;
  readonly #context: AnalysisContext;
  readonly #viewsLeft = new Map<ReadPage, number>();
  #badReplies = 0;
  #sightRetested = false;

  constructor(request: AnalysisRequest, reading: SourceReading, model: Consultation, context: AnalysisContext) {
    this.#request = request;
    this.#reading = reading;
    this.#model = model;
    this.#context = context;
    // A model invents text for a blank page, and can only spoil a text layer by copying it.
    const spared = ['blank', 'failed', ...(request.depth === 'ocr' ? ['text-layer'] : [])];
    this.unread = new Set(reading.pages.filter((page) => !spared.includes(page.method)));
  }

  /** Never throws: what went wrong is in `failure`, and what was read before it stays. */
  async read(): Promise<void> {
    try {
      for await (const batch of this.#batches()) await this.#readBatch(batch);
    } catch (error) {
      this.failure = this.#model.failureFrom(error);
    }
  }

  /** Asks the model, unless it has answered this very prompt well before. */
  async consult(prompt: Prompt, source: string): Promise<Pick<Part, 'text' | 'unrelated'>> {
    const { cache, checkpoints, sightTests } = this.#context;
    const key = createHash('sha256')
      .update(JSON.stringify([engineIdentity(this.#model.settings), prompt]))
      .digest('hex');
    const kept = (await cache.get<KeptAnswer>(key)) ?? (await checkpoints.get<KeptAnswer>(key));
    if (kept) {
      this.#model.leftMachine ||= kept.leftMachine;
      return { text: kept.text, unrelated: false };
    }
    const text = await this.#model.ask(prompt, source);
    const unrelated = prompt.pictures.length > 0 && isUnrelated(text, source);
    if (!unrelated) {
      const answer: KeptAnswer = { text, leftMachine: this.#model.leftMachine };
      await Promise.all([cache.set(key, answer), checkpoints.set(key, answer)]);
    } else if (!this.#sightRetested) {
      // A gateway can put a blind model behind a name that once passed.
      this.#sightRetested = true;
      await testSight(this.#model, sightTests);
    }
    return { text, unrelated };
  }

  async *#batches(): AsyncGenerator<ModelView[]> {
    let batch: ModelView[] = [];
    for (const page of this.#reading.pages.filter((chosen) => this.unread.has(chosen))) {
      const views = await this.#context.turn(`pictures of page ${page.number}`, async () => {
        const pictures = await this.#reading.pictures(page.number);
        return viewsOf(page, pictures, this.#request.region, this.#model.settings.maxSide ?? DEFAULT_MAX_SIDE);
      });
      this.#viewsLeft.set(page, views.length);
      if (views.length === 0) this.unread.delete(page);
      for (const view of views) {
        if (batch.length > 0 && !(await this.#fits([...batch, view]))) {
          yield batch;
          batch = [];
        }
        batch.push(view);
      }
    }
    if (batch.length > 0) yield batch;
  }

  async #fits(batch: ModelView[]): Promise<boolean> {
    // These depths give all the text, and one answer has room for one picture's.
    if (this.#request.depth === 'ocr' || this.#request.depth === 'detailed') return false;
    const { capacity } = await this.#model.open();
    const bytes = batch.reduce((sum, view) => sum + view.picture.base64.length, 0);
    return batch.length <= capacity.pictures && bytes <= LARGEST_BATCH_BYTES;
  }

  async #readBatch(views: ModelView[]): Promise<void> {
    await this.#model.open();
    await requireSight(this.#model, this.#context.sightTests);
    const prompt = readingPrompt(this.#request, this.#context.settings, views, this.#reading.pageCount > 1);
    try {
      const said = await this.consult(prompt, views.map((view) => view.text).join('\n'));
      this.parts.push({ ...said, pages: [...new Set(views.map((view) => view.page))] });
      this.#badReplies = 0;
      for (const { page } of views) this.#countRead(page);
    } catch (error) {
      await withdrawPassIfBlind(this.#model, this.#context.sightTests, error);
      if (views.length > 1 && CURED_BY_A_SMALLER_BATCH.includes(codeOf(error) ?? '')) {
        const half = Math.ceil(views.length / 2);
        for (const smaller of [views.slice(0, half), views.slice(half)]) await this.#readBatch(smaller);
        return;
      }
      if (!(error instanceof BadReply) || ++this.#badReplies === MOST_BAD_REPLIES_IN_A_ROW) throw error;
      this.failure ??= this.#model.failureFrom(error);
    }
  }

  #countRead(page: ReadPage): void {
    const left = (this.#viewsLeft.get(page) ?? 0) - 1;
    this.#viewsLeft.set(page, left);
    if (left === 0) this.unread.delete(page);
  }
}
