/** Ties the text that the window shows of a result to the pages that it was read from. */
import { originsOf } from '../../page/origins.ts';
import { type Excerpt, type ShownBlock, Transcript } from '../../page/transcript.ts';
import type { PageResult, ReadPage } from '../../protocol/page-result.ts';
import type { PlacedWords } from '../../protocol/result-view.ts';
import type { Result } from '../../protocol/result.ts';
import type { WordBoxes } from '../../protocol/word-boxes.ts';
import { blocksOfMarkdown } from './markdown-blocks.ts';
import { toReadPage } from './page-model.ts';

/** An excerpt of the transcript of one page, or of the text that is shown with it. Pages count from 0. */
export interface PageExcerpt extends Excerpt {
  page: number;
}

/** The transcripts of some pages, one after another. */
interface Joined {
  text: string;
  starts: Map<number, number>;
}

/** A correction makes a new result, which shares its other pages with the last. */
const traced = new WeakMap<PageResult, { model: ReadPage; transcript: Transcript }>();

/** Where the text has a heading for each page, what stands under each. Otherwise all of it. */
function sectionsOf({ text, pages, outline }: Result): Excerpt[] {
  const whole = [{ start: 0, end: text.length }];
  const sections: Excerpt[] = [];
  let from = 0;
  for (const page of outline ? [] : pages) {
    const heading = new RegExp(String.raw`(?:^|\n\n)## Page ${page.number}(?: \(built-in reading\))?\n\n`, 'g');
    heading.lastIndex = from;
    const match = heading.exec(text);
    if (!match || (sections.length === 0 && match.index > 0)) return whole;
    if (sections.length > 0) sections[sections.length - 1].end = match.index;
    const start = heading.lastIndex;
    sections.push({ start, end: text.length });
    // The page's own text may have such headings.
    from = text.startsWith(page.text, start) ? start + page.text.length : start;
  }
  return sections.length > 0 ? sections : whole;
}

export class ShownResult {
  readonly result: Result;
  /** The parts of the result's text: one for each page, or one for all. */
  readonly sections: Excerpt[];
  readonly #loadBoxes: () => WordBoxes;
  #boxes?: WordBoxes;
  #allPages?: Joined;
  readonly #origins = new Map<string, Map<number, number>>();

  constructor(result: Result, loadBoxes: () => WordBoxes) {
    this.result = result;
    this.sections = sectionsOf(result);
    this.#loadBoxes = loadBoxes;
  }

  get isPaged(): boolean {
    return this.sections.length === this.result.pages.length;
  }

  /** The same words in the same places, in another state of correction. */
  revised(result: Result): ShownResult {
    return new ShownResult(result, () => (this.#boxes ??= this.#loadBoxes()));
  }

  traceOf(page: number): { model: ReadPage; transcript: Transcript } {
    const stored = this.result.pages[page];
    let trace = traced.get(stored);
    if (!trace) {
      const model = toReadPage(stored, (this.#boxes ??= this.#loadBoxes()));
      traced.set(stored, (trace = { model, transcript: new Transcript(model) }));
    }
    return trace;
  }

  /** The page whose text is shown with this one. */
  textPageOf(page: number): number {
    return this.isPaged ? page : 0;
  }

  sectionText(page: number): string {
    const { start, end } = this.sections[this.textPageOf(page)];
    return this.result.text.slice(start, end);
  }

  /** Whether the text is the page's own, and so is shown from its elements. */
  isTranscript(page: number): boolean {
    const { elements, text } = (this.isPaged && this.result.pages[page]) || {};
    // The tables of a notebook are Markdown that its author typed.
    if (!elements || elements.some((element) => element.kind === 'text' && element.part === 'markdown')) return false;
    return text === this.sectionText(page) || (text === '' && this.result.depth === 'ocr');
  }

  textOf(page: number): string {
    return this.isTranscript(page) ? this.traceOf(page).transcript.text : this.sectionText(page);
  }

  /** With at least so many characters, to the end of a line. It loads no word boxes, which a long scan has many of. */
  beginningOf(page: number, characters: number): { text: string; length: number; blocks: ShownBlock[] } {
    const own = this.isTranscript(page) ? new Transcript(toReadPage(this.result.pages[page])) : undefined;
    const whole = own?.text ?? this.sectionText(page);
    const cut = whole.indexOf('\n', characters);
    const text = cut < 0 ? whole : whole.slice(0, cut);
    const isShown = ({ start }: Excerpt): boolean => start <= text.length;
    const blocks = own?.blocks.filter(isShown).map((block) => ({
      ...block,
      end: Math.min(block.end, text.length),
      ...(block.kind === 'table' && { cells: block.cells.filter(isShown) }),
    }));
    return { text, length: whole.length, blocks: blocks ?? blocksOfMarkdown(text) };
  }

  /** Where shown words stand in the transcript of their page, if they came from one. */
  originOf(shown: PageExcerpt): PageExcerpt | undefined {
    if (this.isTranscript(shown.page)) return shown;
    const words = this.sectionText(shown.page).slice(shown.start, shown.end);
    const at = this.#originsIn(shown.page, words).get(shown.start);
    if (at === undefined) return undefined;
    const [page, offset] = [...this.#sourceOf(shown.page).starts].findLast(([, start]) => start <= at) ?? [0, 0];
    return { page, start: at - offset, end: at - offset + words.length };
  }

  /** Where words of a transcript stand in the result's text, as offsets in their section. */
  copiesOf({ page, start, end }: PageExcerpt): PageExcerpt[] {
    const words = this.traceOf(page).transcript.text.slice(start, end);
    const at = (this.#sourceOf(page).starts.get(page) ?? 0) + start;
    return [...this.#originsIn(page, words)].flatMap(([copy, origin]) =>
      origin === at ? { page: this.textPageOf(page), start: copy, end: copy + words.length } : [],
    );
  }

  placed(shown: PageExcerpt, origin: PageExcerpt | undefined = this.originOf(shown)): PlacedWords {
    const boxes = origin ? this.traceOf(origin.page).transcript.boxesOf(origin) : [];
    return origin && boxes.length > 0 ? { ...shown, source: { page: origin.page, boxes } } : shown;
  }

  #originsIn(page: number, words: string): Map<number, number> {
    const key = `${this.textPageOf(page)} ${words}`;
    const origins = this.#origins.get(key) ?? originsOf(words, this.sectionText(page), this.#sourceOf(page).text);
    this.#origins.set(key, origins);
    return origins;
  }

  /** What the text that is shown with a page was made from. */
  #sourceOf(page: number): Joined {
    if (this.isPaged) return { text: this.traceOf(page).transcript.text, starts: new Map([[page, 0]]) };
    if (this.#allPages) return this.#allPages;
    const joined: Joined = { text: '', starts: new Map() };
    for (const index of this.result.pages.keys()) {
      joined.starts.set(index, joined.text.length);
      joined.text += `${this.traceOf(index).transcript.text}\n`;
    }
    return (this.#allPages = joined);
  }
}
