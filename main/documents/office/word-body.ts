/** The paragraphs and tables of one member of a Word file: its body, a footnote or a header. */
import type { Element } from '../../page/elements.ts';
import type { Part } from '../document.ts';
import { attributeOf, childrenOf, countOf, type Tag, tagAt, tagNameOf } from '../packages/xml.ts';
import { linesOfRuns, NOWHERE, type TextRun } from '../parts.ts';
import { asRaised } from '../raised.ts';
import { type Member, type OfficePackage, shownChildren } from './office-package.ts';
import { type StoredCell, tableOf } from './table.ts';
import { settingAt, type WordStyles } from './word-styles.ts';

const MOST_COLUMNS = 64;
/** In half points. LibreOffice stores a superscript as a position, and a smaller one only aligns text. */
const LEAST_RAISE = 6;
const LARGEST_SUPERSCRIPT = 20;
const SIGNS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
]);
/** The tick boxes and ticks of forms, by font and code. */
const SYMBOLS = new Map([
  ...['Wingdings FE', 'Wingdings FD', 'Wingdings 78', 'Wingdings 2 52', 'Wingdings 2 54'].map(
    (key) => [key, '[x]'] as const,
  ),
  ...['Wingdings A8', 'Wingdings 6F', 'Wingdings 71', 'Wingdings 2 A3'].map((key) => [key, '[ ]'] as const),
  ['Wingdings FC', '✓'],
]);
/** Settings, a phonetic guide, and the old place of text that was moved. */
const NOT_CONTENT = /Pr$|^(?:rt|moveFrom)$/;

/** The notes of a Word file, and how the text points to each. */
export const NOTE_KINDS = { footnote: '^', endnote: '^e', comment: '^c' } as const;

const isOn = (tag: Tag | undefined): boolean =>
  tag !== undefined && !['0', 'false', 'off'].includes(attributeOf(tag, 'val') ?? '');

/** Rows and cells may be wrapped in content controls. */
const within = (tag: Tag, name: string): Tag[] =>
  childrenOf(tag).flatMap((child) => (tagNameOf(child) === name ? child : within(child, name)));

const isSetHigher = (style: Tag | undefined): boolean =>
  Number(settingAt(style, 'position')) >= LEAST_RAISE && Number(settingAt(style, 'sz')) <= LARGEST_SUPERSCRIPT;

function textOf(tag: Tag): string | undefined {
  const name = tagNameOf(tag);
  if (name === 't' || name === 'delText') return tag.text.replace(/[\r\n]/g, ' ');
  if (name === 'sym')
    return SYMBOLS.get(`${attributeOf(tag, 'font')} ${attributeOf(tag, 'char')?.slice(-2).toUpperCase()}`) ?? '\ufffd';
  if (name === 'checkBox') return isOn(tagAt(tag, 'checked') ?? tagAt(tag, 'default')) ? '[x]' : '[ ]';
  const [, mark] = Object.entries(NOTE_KINDS).find(([kind]) => name === `${kind}Reference`) ?? [];
  return mark ? `[${mark}${attributeOf(tag, 'id')}]` : SIGNS.get(name);
}

export class WordBody {
  readonly #package: OfficePackage;
  readonly #member: Member;
  readonly #styles: WordStyles;
  /** The items of a list, and the lines of a listing, are each a paragraph. They are kept together. */
  readonly #joining = new WeakSet<Part>();

  constructor(officePackage: OfficePackage, member: Member, styles: WordStyles) {
    this.#package = officePackage;
    this.#member = member;
    this.#styles = styles;
  }

  partsOf(container: Tag | undefined): Part[] {
    const parts: Part[] = [];
    for (const part of shownChildren(container).flatMap((tag) => this.#block(tag))) {
      const last = parts.at(-1);
      const joins = last?.kind === part.kind && this.#joining.has(last) && this.#joining.has(part);
      if (joins && 'lines' in last && 'lines' in part) part.lines.forEach((line) => last.lines.push(line));
      else parts.push(part);
    }
    return parts;
  }

  #block(tag: Tag): Part[] {
    if (tagNameOf(tag) === 'p') return this.#paragraph(tag);
    return tagNameOf(tag) === 'tbl' ? tableOf(within(tag, 'tr').map((row) => this.#cells(row))) : this.partsOf(tag);
  }

  #cells(row: Tag): StoredCell[] {
    const skipped = countOf(settingAt(row, 'trPr', 'gridBefore'), 0, MOST_COLUMNS);
    const cells = within(row, 'tc').map((cell) => {
      const merge = tagAt(cell, 'tcPr', 'vMerge');
      return {
        parts: this.partsOf(cell),
        columnSpan: countOf(settingAt(cell, 'tcPr', 'gridSpan'), 1, MOST_COLUMNS) || 1,
        continues: merge && attributeOf(merge, 'val') !== 'restart',
      };
    });
    return skipped > 0 ? [{ parts: [], columnSpan: skipped }, ...cells] : cells;
  }

  /** A picture or a text box cuts its paragraph in two, and so stays in its place. */
  #paragraph(paragraph: Tag): Part[] {
    const item = this.#styles.nextLabel(paragraph);
    const level = this.#styles.headingLevel(paragraph);
    const isCode = this.#styles.isCode(paragraph);
    const parts: Part[] = [];
    let runs: TextRun[] = item ? [{ text: `${level ? '' : '  '.repeat(item.depth)}${item.label} ` }] : [];
    const endText = (): void => {
      const placed = { box: NOWHERE, lines: linesOfRuns(runs) };
      const element: Element = level
        ? { kind: 'heading', level, ...placed }
        : { kind: isCode ? 'code' : 'text', ...placed };
      if (!level && (item ?? isCode)) this.#joining.add(element);
      if (placed.lines.length > 0) parts.push(element);
      runs = [];
    };
    for (const piece of this.#inline(paragraph, false)) {
      if ('kind' in piece) {
        endText();
        parts.push(piece);
      } else runs.push(piece);
    }
    endText();
    return parts;
  }

  /** Text that a tracked change deletes is given as struck. */
  #inline(tag: Tag, isDeleted: boolean): (TextRun | Part)[] {
    const style = tagNameOf(tag) === 'r' ? tagAt(tag, 'rPr') : undefined;
    if (isOn(tagAt(style, 'vanish'))) {
      if (tagAt(tag, 't')?.text.trim()) this.#package.noteHiddenText();
      return [];
    }
    const struck =
      isDeleted || tagNameOf(tag) === 'del' || isOn(tagAt(style, 'strike')) || isOn(tagAt(style, 'dstrike'));
    const isRaised = settingAt(style, 'vertAlign') === 'superscript' || isSetHigher(style);
    return shownChildren(tag).flatMap((child): (TextRun | Part)[] => {
      const text = textOf(child);
      if (text !== undefined) return [{ text: isRaised ? asRaised(text) : text, struck }];
      if (tagNameOf(child) === 'txbxContent') return this.partsOf(child);
      if (NOT_CONTENT.test(tagNameOf(child))) return [];
      const graphic = this.#package.graphicOf(child, this.#member);
      return graphic ? (isDeleted ? [] : graphic) : this.#inline(child, struck);
    });
  }
}
