/** What the page model holds on a question. It finds and measures, and judges nothing. */
import { labelsOf } from '../../page/labels.ts';
import type { Notice } from '../../page/notice.ts';
import { linesOf } from '../../page/tree.ts';
import type { ReadPage } from '../../protocol/page-result.ts';
import type { Answer } from '../../protocol/result.ts';
import { flawsOf } from '../../writers/design-flaws.ts';
import { writeBackground } from '../../writers/detailed-text.ts';
import { type KeyDatum, writeKeyData } from '../../writers/key-data.ts';
import { lookOf, writeBox, writeColour, writeLook } from '../../writers/looks.ts';
import { writePages } from '../../writers/pages.ts';
import { Focus } from './focus.ts';

const HEADING = 'Read from the page';
const MOST_FACTS = 30;
const ASKS = {
  forText:
    /\bwhat (?:does|do) (?:it|this|that|they|these) say\b|\b(?:what is|read|all) the text\b|写[的了着]是?什么|什么字/i,
  forLooks:
    /\b(?:colou?r|font|size|big|large|small|wide|tall|bold|where|position)\b|[颜顏]色|什么色|字[号体]|大小|多大|粗体|位置|在哪/i,
  forWhole: /\b(?:background|(?:picture|image|screenshot|page) size|resolution|dimensions)\b|背景|底色|分辨率|尺寸/i,
  forFlaws:
    /\blooks? (?:right|ok|okay|good|fine|off|wrong|odd|broken)\b|align|overlap|clipped|cut off|contrast|看起来|对不对|[对對][齐齊]|重[叠疊]|遮[挡擋]/i,
};
const USE_A_MODEL = 'For a judgement or a description, the user can add a model with `sightbridge models add vision`.';
const MATCHES_ONLY: Notice = {
  code: 'page_matches_only',
  message: 'No model has answered. This is what the page holds on the words of the question, which may not settle it.',
  fix: USE_A_MODEL,
};
const NO_ANSWER: Notice = {
  code: 'no_answer_on_page',
  message: 'Nothing that was read or measured answers the question, and no model has answered it.',
  fix: `Do not guess. Ask with words that are in the picture. ${USE_A_MODEL}`,
};

/** Of the labels that share most words with the question. */
function looksOfNamed(page: ReadPage, focus: Focus): string[] {
  const labels = linesOf(page).flatMap(labelsOf);
  const most = labels.reduce((count, { text }) => Math.max(count, focus.termsIn(text)), 1);
  return labels
    .filter(({ text }) => focus.termsIn(text) === most)
    .map((label) => `${JSON.stringify(label.text)} is at ${writeBox(label.box)}: ${writeLook(lookOf([label]))}`);
}

function measurementsOf(page: ReadPage, question: string): string[] {
  if (!page.background) return [];
  const whole = `${page.width} × ${page.height} pixels, mostly ${writeBackground(page.background, writeColour)}`;
  return [
    ...(ASKS.forLooks.test(question) ? looksOfNamed(page, new Focus(question)) : []),
    ...(ASKS.forWhole.test(question) ? [whole] : []),
    ...(ASKS.forFlaws.test(question) ? flawsOf(page).map(({ description }) => description) : []),
  ];
}

/** `matches` are the key data that match the question, the best first. */
export function answerFromPages(
  question: string,
  pages: ReadPage[],
  matches: KeyDatum[],
  paged: boolean,
): Pick<Answer, 'text' | 'notices'> {
  if (ASKS.forText.test(question) && pages.some((page) => linesOf(page).length > 0))
    return { text: writePages(pages), notices: [] };
  const measured = pages.flatMap((page) =>
    measurementsOf(page, question).map((value) => ({ kind: 'line', value, page: page.number, matchesFocus: true })),
  );
  const facts = [...measured, ...matches];
  if (facts.length === 0) return { text: '', notices: [NO_ANSWER] };
  const data = facts.slice(0, MOST_FACTS).map((datum) => ({ ...datum, heading: HEADING }));
  const rest =
    facts.length > data.length ? `\n[${facts.length - data.length} more are left out. Ask more exactly.]` : '';
  return { text: writeKeyData({ data, headings: [HEADING], paged }, 'list') + rest, notices: [MATCHES_ONLY] };
}
