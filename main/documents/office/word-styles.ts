/** What a Word paragraph takes from its style, and the number that Word would show before it. */
import { attributeOf, childrenOf, countOf, type Tag, tagAt } from '../packages/xml.ts';
import { numeral } from './numerals.ts';

const DEEPEST_LEVEL = 8;
/** Styles can be based on each other in a circle. */
const LONGEST_ANCESTRY = 12;
const LONGEST_LABEL = 60;

export const settingAt = (tag: Tag | undefined, ...path: string[]): string | undefined =>
  attributeOf(tagAt(tag, ...path), 'val');

const byAttribute = (tags: Tag[], name: string): Map<string | undefined, Tag> =>
  new Map(tags.map((tag) => [attributeOf(tag, name), tag]));

export class WordStyles {
  readonly #styles: Map<string | undefined, Tag>;
  readonly #lists: Map<string | undefined, Tag>;
  readonly #schemes: Map<string | undefined, Tag>;
  /** The last number given at each level. Lists of one scheme count on together. */
  readonly #counts = new Map<Tag, (number | undefined)[]>();
  readonly #restarted = new Set<Tag>();

  constructor(styles: Tag | undefined, numbering: Tag | undefined) {
    this.#styles = byAttribute(childrenOf(styles, 'style'), 'styleId');
    this.#lists = byAttribute(childrenOf(numbering, 'num'), 'numId');
    this.#schemes = byAttribute(childrenOf(numbering, 'abstractNum'), 'abstractNumId');
  }

  /** From 1. Word stores the names of its own styles in English, whatever it shows. */
  headingLevel(paragraph: Tag): number | undefined {
    for (const holder of this.#ancestry(paragraph)) {
      const outline = settingAt(holder, 'pPr', 'outlineLvl');
      if (outline) return Number(outline) <= DEEPEST_LEVEL ? countOf(outline, 0, DEEPEST_LEVEL) + 1 : undefined;
      const [name, level = '1'] = /^(?:title|heading ([1-9]))$/i.exec(settingAt(holder, 'name') ?? '') ?? [];
      if (name) return Number(level);
    }
    return undefined;
  }

  isCode(paragraph: Tag): boolean {
    return this.#ancestry(paragraph).some((holder) => /\bcode\b|preformatted/i.test(settingAt(holder, 'name') ?? ''));
  }

  /** Counts the paragraph, so call it once for each, in order. */
  nextLabel(paragraph: Tag): { label: string; depth: number } | undefined {
    const ancestry = this.#ancestry(paragraph);
    const inherited = (name: string): string | undefined =>
      ancestry.map((holder) => settingAt(holder, 'pPr', 'numPr', name)).find(Boolean);
    const list = this.#lists.get(inherited('numId') ?? '');
    const scheme = list && this.#schemeOf(list);
    if (!list || !scheme) return undefined;
    const depth = countOf(inherited('ilvl'), 0, DEEPEST_LEVEL);
    const [overrides, levels] = [childrenOf(list, 'lvlOverride'), childrenOf(scheme, 'lvl')].map((tags) =>
      byAttribute(tags.slice(0, DEEPEST_LEVEL + 1), 'ilvl'),
    );
    const levelAt = (index: number): Tag | undefined =>
      tagAt(overrides.get(`${index}`), 'lvl') ?? levels.get(`${index}`);
    const startAt = (index: number): number =>
      countOf(settingAt(overrides.get(`${index}`), 'startOverride') ?? settingAt(levelAt(index), 'start'), 1, 1e9);

    const before = this.#counts.get(scheme) ?? [];
    const restart = tagAt(overrides.get(`${depth}`), 'startOverride');
    const last = restart && !this.#restarted.has(restart) ? undefined : before[depth];
    if (restart) this.#restarted.add(restart);
    const counts = Array.from({ length: depth }, (_, index) => before[index] ?? startAt(index));
    counts.push(last === undefined ? startAt(depth) : last + 1);
    this.#counts.set(scheme, counts);

    const level = levelAt(depth);
    if (settingAt(level, 'numFmt') === 'bullet') return { label: '•', depth };
    const label = (settingAt(level, 'lvlText') ?? '')
      .slice(0, LONGEST_LABEL)
      .replace(/%([1-9])/g, (_, place: string) => {
        const index = Number(place) - 1;
        const format = tagAt(level, 'isLgl') ? 'decimal' : settingAt(levelAt(index), 'numFmt');
        return numeral(counts[index] ?? startAt(index), format ?? 'decimal');
      });
    return label ? { label, depth } : undefined;
  }

  /** A scheme may only name a style, whose list has the real one. */
  #schemeOf(list: Tag): Tag | undefined {
    const own = this.#schemes.get(settingAt(list, 'abstractNumId'));
    const linked = this.#styles.get(settingAt(own, 'numStyleLink') ?? '');
    const linkedList = this.#lists.get(settingAt(linked, 'pPr', 'numPr', 'numId') ?? '');
    return this.#schemes.get(settingAt(linkedList, 'abstractNumId') ?? '') ?? own;
  }

  /** The paragraph, its style, and the styles which that is based on. */
  #ancestry(paragraph: Tag): Tag[] {
    const holders = [paragraph];
    let style = this.#styles.get(settingAt(paragraph, 'pPr', 'pStyle') ?? '');
    for (; style && holders.length < LONGEST_ANCESTRY; style = this.#styles.get(settingAt(style, 'basedOn') ?? ''))
      holders.push(style);
    return holders;
  }
}
