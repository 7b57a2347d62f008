/** Reads one page or picture at a time, each in its turn, and never one that has been read before. */
import type { PagedDocument, SourcePage } from '../documents/document.ts';
import type { Page } from '../page/elements.ts';
import type { Pixels } from '../page/pixels.ts';
import type { Trace } from '../perception/trace.ts';
import { SightbridgeError, toFailure } from '../protocol/errors.ts';
import type { ReadPage } from '../protocol/page-result.ts';
import type { AnalysisRequest } from '../protocol/request.ts';
import type { ReadingContext } from './context.ts';
import type { OpenSource } from './open-source.ts';
import { type PageContent, PageReader } from './page-reader.ts';
import { traceInto } from './trace-folder.ts';
import { withOcr } from './warm-ocr.ts';

export interface Step {
  page: ReadPage;
  origin: 'read' | 'cache' | 'checkpoint';
}

/** After this long, a run of quick pages lets other requests in. */
const LONGEST_TURN_MS = 250;
const LONGEST_RUN = 50;
const MOST_RECENT_PICTURES = 32;
/** After this many quick pages in a row, the rest is likely to be quick too. */
const PAGES_OF_A_TEXT_DOCUMENT = 2;
/** These would fail every page alike. */
const FAULTS_OF_THE_READER = ['bad_weights', 'bad_trace_folder'];

function toReadPage(
  number: number,
  { width, height }: SourcePage,
  { method, elements, notices, background, drawn }: PageContent,
): ReadPage {
  return { number, method, width, height, elements, notices, background, drawn };
}

export class PageSteps {
  readonly #source: OpenSource;
  readonly #context: ReadingContext;
  readonly #reader: PageReader;
  readonly #traceOf?: (pageNumber: number) => Trace;
  /** A letterhead or a slide's background comes on every page, also where there is no cache. */
  readonly #recentPictures = new Map<string, Page>();
  /** The last page of a run that brought a bridge down. Only single steps show which page did it. */
  #singlyUntil = 0;

  constructor(source: OpenSource, request: AnalysisRequest, context: ReadingContext) {
    this.#source = source;
    this.#context = context;
    this.#reader = new PageReader(request);
    if (request.trace) this.#traceOf = traceInto(request.trace);
  }

  /**
   * Reads the leading pages that need no OCR, all in one turn. Turns and checkpoints cost more than such pages do.
   * A page that fails ends the run, and is left to `readOne`, which finds out why.
   */
  async readRun(document: PagedDocument, remaining: number[]): Promise<ReadPage[]> {
    const numbers = remaining.slice(0, LONGEST_RUN);
    if (numbers[0] <= this.#singlyUntil) return [];
    const readQuickly = (number: number): Promise<ReadPage | undefined> =>
      document.withPage(number, async (page) => {
        const content = this.#reader.readQuickly(page);
        return content && toReadPage(number, page, content);
      });
    const pages: ReadPage[] = [];
    try {
      await this.#context.turn(`pages from ${numbers[0]}`, async () => {
        const deadline = performance.now() + LONGEST_TURN_MS;
        for (const number of numbers) {
          const read = await readQuickly(number).catch(() => undefined);
          if (read) pages.push(read);
          if (pages.length === PAGES_OF_A_TEXT_DOCUMENT) document.expect?.(remaining.slice(pages.length));
          if (!read || performance.now() > deadline) return;
        }
      });
    } catch {
      this.#singlyUntil = Math.max(...numbers);
    }
    return pages;
  }

  /**
   * Reads a page, or a notebook's picture, in a turn of its own. A fault gives a failed page. `keep` stores it, which
   * is needless where it is the whole source.
   */
  async readOne(number: number, withPage: PagedDocument['withPage'], keep: boolean): Promise<Step> {
    const { cache, checkpoints, signal } = this.#context;
    const key = this.#source.keyOf('page', number);
    const saved = keep ? await this.#saved(key) : undefined;
    if (saved) return saved;
    try {
      return await this.#context.turn(`page ${number}`, async () => {
        signal.throwIfAborted();
        const step = await withPage(number, (page) => this.#read(number, page));
        if (keep) await Promise.all([checkpoints.set(key, step.page), cache.set(key, step.page)]);
        return step;
      });
    } catch (error) {
      if (signal.aborted || (error instanceof SightbridgeError && FAULTS_OF_THE_READER.includes(error.code)))
        throw error;
      return {
        origin: 'read',
        page: { number, method: 'failed', width: 0, height: 0, elements: [], notices: [], error: toFailure(error) },
      };
    }
  }

  async #saved(key: string): Promise<Step | undefined> {
    const resumed = await this.#context.checkpoints.get<ReadPage>(key);
    if (resumed) return { page: resumed, origin: 'checkpoint' };
    const cached = await this.#context.cache.get<ReadPage>(key);
    return cached && { page: cached, origin: 'cache' };
  }

  async #read(number: number, page: SourcePage): Promise<Step> {
    const { cache, weights, pause } = this.#context;
    const origins = new Set<Step['origin']>();
    const content = await this.#reader.read(page, async (pixels: Pixels) => {
      const key = this.#source.keyOfPixels(pixels);
      const known = await cache.get<Page>(key);
      origins.add(known ? 'cache' : 'read');
      if (known) return known;
      const reading =
        this.#recentPictures.get(key) ??
        (await withOcr(weights, (ocr) => ocr.read(pixels, pause, this.#traceOf?.(number))));
      if (this.#recentPictures.size >= MOST_RECENT_PICTURES) this.#recentPictures.clear();
      this.#recentPictures.set(key, reading);
      await cache.set(key, reading);
      return reading;
    });
    return {
      page: toReadPage(number, page, content),
      origin: origins.has('cache') && !origins.has('read') ? 'cache' : 'read',
    };
  }
}
