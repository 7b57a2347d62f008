/** A PowerPoint presentation, a page for each slide. */
import type { Line } from '../../page/text.ts';
import type { FlowDocument, Part } from '../document.ts';
import { checkPages } from '../limits.ts';
import type { Archive } from '../packages/archive.ts';
import { attributeOf, childrenOf, countOf, type Tag, tagAt, tagNameOf, tagsIn } from '../packages/xml.ts';
import { frame, linesOfRuns, NOWHERE, type TextRun } from '../parts.ts';
import { asRaised } from '../raised.ts';
import { numeral } from './numerals.ts';
import { type Member, OfficePackage, shownChildren } from './office-package.ts';
import { type StoredCell, tableOf } from './table.ts';

const DEEPEST_LEVEL = 8;
const MOST_COLUMNS = 100;
const TITLES = ['title', 'ctrTitle'];
/** These take bullets from the master slide. */
const BULLETED = ['body', 'obj'];
/** A slide's number, and its small copy on the page of notes. */
const FURNITURE = ['sldNum', 'sldImg'];
const NUMERALS = { alphaLc: 'lowerLetter', alphaUc: 'upperLetter', romanLc: 'lowerRoman', romanUc: 'upperRoman' };

const isSet = (tag: Tag | undefined, name: string): boolean => ['1', 'true'].includes(attributeOf(tag, name) ?? '');

function placeholderOf(shape: Tag): string | undefined {
  const placeholder = tagAt(shape, 'nvSpPr', 'nvPr', 'ph');
  return placeholder && (attributeOf(placeholder, 'type') ?? 'obj');
}

function runsOf(paragraph: Tag): TextRun[] {
  return shownChildren(paragraph).map((run) => {
    const style = tagAt(run, 'rPr');
    const text =
      tagNameOf(run) === 'br'
        ? '\n'
        : tagsIn(run, 't')
            .map((piece) => piece.text)
            .join('');
    return {
      text: Number(attributeOf(style, 'baseline')) > 0 ? asRaised(text) : text,
      struck: (attributeOf(style, 'strike') ?? 'noStrike') !== 'noStrike',
    };
  });
}

/** A scheme's name is such as `alphaLcParenR`, for "a)". */
function numberIn(scheme: string, value: number): string {
  const [, format = 'decimal'] = Object.entries(NUMERALS).find(([start]) => scheme.startsWith(start)) ?? [];
  return `${scheme.endsWith('Both') ? '(' : ''}${numeral(value, format)}${scheme.includes('Paren') ? ')' : '.'}`;
}

function linesOf(body: Tag | undefined, isBulleted: boolean): Line[] {
  const counts: (number | undefined)[] = [];
  return childrenOf(body, 'p').flatMap((paragraph) => {
    const [style, runs] = [tagAt(paragraph, 'pPr'), runsOf(paragraph)];
    if (runs.every(({ text }) => !text.trim())) return [];
    const depth = countOf(attributeOf(style, 'lvl'), 0, DEEPEST_LEVEL);
    const numbering = tagAt(style, 'buAutoNum');
    const count = numbering && (counts[depth] ?? countOf(attributeOf(numbering, 'startAt'), 1, 1e6) - 1) + 1;
    counts.length = depth;
    counts.push(count);
    const hasBullet = !tagAt(style, 'buNone') && (isBulleted || tagAt(style, 'buChar'));
    const label = count ? numberIn(attributeOf(numbering, 'type') ?? '', count) : hasBullet && '•';
    return linesOfRuns([{ text: '  '.repeat(depth) + (label ? `${label} ` : '') }, ...runs]);
  });
}

const textOf = (lines: Line[]): Part[] => (lines.length > 0 ? [{ kind: 'text', box: NOWHERE, lines }] : []);

/** The places that a merged cell covers are stored too. */
function cellsOf(row: Tag): StoredCell[] {
  return childrenOf(row, 'tc')
    .filter((cell) => !isSet(cell, 'hMerge'))
    .map((cell) => ({
      parts: isSet(cell, 'vMerge') ? [] : textOf(linesOf(tagAt(cell, 'txBody'), false)),
      columnSpan: countOf(attributeOf(cell, 'gridSpan'), 1, MOST_COLUMNS) || 1,
      continues: isSet(cell, 'vMerge'),
    }));
}

function shapeParts(shape: Tag, isOnSlide: boolean): Part[] {
  const placeholder = placeholderOf(shape) ?? '';
  if (FURNITURE.includes(placeholder)) return [];
  const lines = linesOf(tagAt(shape, 'txBody'), isOnSlide && BULLETED.includes(placeholder));
  return TITLES.includes(placeholder) && lines.length > 0
    ? [{ kind: 'heading', level: 1, box: NOWHERE, lines }]
    : textOf(lines);
}

/** In the file's order, which is what PowerPoint calls the reading order. */
function partsIn(tag: Tag | undefined, member: Member, file: OfficePackage): Part[] {
  return shownChildren(tag).flatMap((child) => {
    if (isSet(tagAt(childrenOf(child).at(0), 'cNvPr'), 'hidden')) {
      if (tagsIn(child, 't').length > 0) file.noteHiddenText();
      return [];
    }
    if (tagNameOf(child) === 'tbl') return tableOf(childrenOf(child, 'tr').map(cellsOf));
    if (tagNameOf(child) === 'sp')
      return [...partsIn(tagAt(child, 'spPr'), member, file), ...shapeParts(child, tagNameOf(member.root) === 'sld')];
    return file.graphicOf(child, member) ?? partsIn(child, member, file);
  });
}

function slideParts(slide: Member, file: OfficePackage): Part[] {
  const partsOf = (member: Member): Part[] => partsIn(tagAt(member.root, 'cSld'), member, file);
  const shown = partsOf(slide).sort((a, b) => Number(b.kind === 'heading') - Number(a.kind === 'heading'));
  const notes = slide.pathsOfType('notesSlide').flatMap((path) => partsOf(file.member(path)));
  return [
    ...(['0', 'false'].includes(attributeOf(slide.root, 'show') ?? '') ? [frame('[This slide is hidden.]')] : []),
    ...shown,
    ...(notes.length > 0 ? [frame("[The speaker's notes:]"), ...notes] : []),
  ];
}

export function openSlides(archive: Archive): FlowDocument {
  const file = new OfficePackage(archive);
  const main = file.main();
  if (tagNameOf(main.root) !== 'presentation') throw new Error('it is no presentation');
  const slides = childrenOf(tagAt(main.root, 'sldIdLst'), 'sldId');
  checkPages(slides.length);
  const pages = slides.map((slide) => slideParts(file.member(main.pathOf(attributeOf(slide, 'id'))), file));
  if (pages.length === 0) pages.push([]);
  return {
    format: 'slides',
    pageCount: pages.length,
    notices: file.notices,
    pages,
    contents: () =>
      pages.flatMap((parts, index) => {
        const title = parts.find((part) => part.kind === 'heading')?.lines.map(({ text }) => text);
        return title ? { title: title.join(' '), page: index + 1, level: 1 } : [];
      }),
    close() {},
  };
}
