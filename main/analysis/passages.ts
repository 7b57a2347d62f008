/** Finds the paragraphs and table rows of a long document that answer a focus. */
import { type Block, blocksOf } from '../page/blocks.ts';
import { sumOf } from '../page/statistics.ts';
import { labelledGridOf } from '../page/table.ts';
import type { ReadPage } from '../protocol/page-result.ts';
import { plainForms } from '../protocol/plain-forms.ts';
import { writeUnwrapped } from '../writers/lines.ts';
import { markdownTable } from '../writers/markdown-table.ts';
import { termsOf } from './terms.ts';

export interface Passage extends Pick<Block, 'page' | 'lastPage' | 'headings'> {
  text: string;
}

/** A hook's focus is the user's whole prompt. These say what to do with the document, not what to find in it. */
const TASK_WORDS =
  /\b(?:summar\w+|read|look|open|check|explain|describe|translate|review|convert|transcribe|search|say|says|does|here|pdf|file|document|scan|pages?|attached)\b|总结|概括|摘要|阅读|翻译|解释|看看|看一下|一下|帮我|请问|请|这份|这个|文件|文档|内容|扫描件|里面|是什么|是多少|怎么|如何/gi;
/** Enough to make one term of "cap" and "capped", or "terminate" and "termination". */
const ENDING = /(?<=\p{L}{3})(?:abilit(?:y|ie)|able|ation|ate[d]?|ating|ment|ing|ion|ie[d]?|ed|al|[ey])$/u;
const LONGEST_FOCUS = 2000;
const LONGEST_PASSAGE = 900;
const MOST_PASSAGES = 8;
/** Of the best passage's score. */
const LEAST_SHARE = 0.6;
/** What a term counts for where it is only in a heading above, and what it adds where it is in both. */
const HEADING_WEIGHT = { alone: 0.6, besides: 0.2 };
const PHRASE_WEIGHT = 1.5;

const stemOf = (term: string): string => term.replace(ENDING, '').replace(/([a-z])\1$/, '$1');
/** A clause's number is a term too. */
const stemsOf = (text: string): Set<string> =>
  new Set([
    ...[...termsOf(text)].map(stemOf),
    ...(plainForms(text).match(/(?<![\d.])\d{1,3}(?:\.\d{1,3}){1,4}(?!\d)/g) ?? []),
  ]);
const squeezed = (text: string): string => plainForms(text).toLowerCase().replace(/\s/g, '');

/** What a focus asks to find. Empty where it only names the file and a task, as "Summarise report.pdf" does. */
export function soughtIn(focus: string = '', fileName: string = ''): string {
  const words = focus.slice(0, LONGEST_FOCUS);
  const sought = words
    .replaceAll(fileName || '\0', '\0')
    .replace(/[!-~]*\0/g, ' ')
    .replace(TASK_WORDS, ' ')
    .trim();
  return stemsOf(sought).size > 0 ? sought : '';
}

/** Whole sentences, where a paragraph is too long to quote. */
function piecesOf(text: string): string[] {
  const pieces = [''];
  for (const sentence of text.split(/(?<=[。；！？]|[.;!?] )/)) {
    if (pieces[pieces.length - 1].length + sentence.length > LONGEST_PASSAGE) pieces.push(sentence);
    else pieces[pieces.length - 1] += sentence;
  }
  return pieces.map((piece) => piece.trim()).filter(Boolean);
}

function textsOf({ element }: Block): string[] {
  if (element.kind !== 'table') return 'lines' in element ? piecesOf(writeUnwrapped(element.lines).text) : [];
  const [header, ...rows] = labelledGridOf(element, ({ lines }) => writeUnwrapped(lines).text);
  const whole = markdownTable([header, ...rows]);
  return whole.length <= LONGEST_PASSAGE ? [whole] : rows.map((row) => markdownTable([header, row]));
}

/** The best first. A term counts for more the fewer passages have it. */
export function findPassages(pages: ReadPage[], sought: string): Passage[] {
  const wanted = [...stemsOf(sought)];
  const termsIn = (text: string): string[] => {
    const stems = stemsOf(text);
    return wanted.filter((term) => stems.has(term));
  };
  const candidates = blocksOf(pages).flatMap((block) => {
    const { page, lastPage, headings, element } = block;
    const above = termsIn(headings.join('\n'));
    return textsOf(block).map((text) => ({
      passage: { page, lastPage, headings, text },
      own: termsIn(text),
      above,
      isHeading: element.kind === 'heading',
    }));
  });
  const rarity = new Map(
    wanted.map((term) => [
      term,
      Math.log(1 + candidates.length / (1 + candidates.filter(({ own }) => own.includes(term)).length)),
    ]),
  );
  const worthOf = (terms: string[]): number => sumOf(terms, (term) => rarity.get(term) ?? 0);
  const phrase = squeezed(sought);
  const scored = candidates
    // A heading is given with the passages under it.
    .filter(
      ({ own, above, isHeading }, index) =>
        own.length + above.length > 0 && !(isHeading && candidates[index + 1]?.above.length),
    )
    .map(({ passage, own, above }) => {
      const ofHeadings = sumOf(
        above,
        (term) => worthOf([term]) * HEADING_WEIGHT[own.includes(term) ? 'besides' : 'alone'],
      );
      return {
        passage,
        score: (worthOf(own) + ofHeadings) * (squeezed(passage.text).includes(phrase) ? PHRASE_WEIGHT : 1),
      };
    })
    .sort((a, b) => b.score - a.score);
  return scored
    .filter(({ score }) => score >= LEAST_SHARE * scored[0].score)
    .slice(0, MOST_PASSAGES)
    .map(({ passage }) => passage);
}

export function writePassages(passages: Passage[]): string {
  return passages
    .map(({ page, lastPage, headings, text }) => {
      const place = lastPage > page ? `Pages ${page}-${lastPage}` : `Page ${page}`;
      return `## ${[place, ...headings.slice(-1)].join(': ')}\n\n${text}`;
    })
    .join('\n\n');
}
