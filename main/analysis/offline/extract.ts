/** The depth `extract` without a model: key data, verbatim, with what the focus asks for first. */
import { bestOf } from '../../page/statistics.ts';
import type { AnalysisRequest } from '../../protocol/request.ts';
import { FINDING_HEADINGS, type FindingDatum } from '../../writers/finding.ts';
import { type KeyDatum, writeKeyData } from '../../writers/key-data.ts';
import { Focus } from './focus.ts';
import { type Item, type ItemKind, itemsOf } from './items.ts';
import { quotesOf } from './summary.ts';
import type { TextLine } from './text-lines.ts';

const FOCUS_HEADING = 'Matching the focus';
const LEAST_SHARE_OF_BEST = 0.6;
/** In the order of the answer. Frames stay with their errors, as a trace is read top to bottom. */
const HEADINGS: Record<ItemKind, string> = {
  title: 'Title',
  error: 'Errors',
  frame: 'Errors',
  warning: 'Warnings',
  field: 'Labelled values',
  choice: 'Tick boxes',
  table: 'Tables',
  amount: 'Amounts',
  date: 'Dates and times',
  path: 'Paths',
  url: 'URLs',
  email: 'Email addresses',
  identifier: 'Identifiers',
  number: 'Numbers',
  command: 'Commands',
  line: 'Lines',
};
/** What a person drew says what they mean, so it comes before all else. */
const ORDER = [
  ...new Set([
    FOCUS_HEADING,
    FINDING_HEADINGS.mark,
    FINDING_HEADINGS.invoice,
    HEADINGS.title,
    HEADINGS.error,
    HEADINGS.warning,
    ...Object.values(FINDING_HEADINGS),
    ...Object.values(HEADINGS),
  ]),
];

interface Ranked extends Item {
  score: number;
}

type Scored = Omit<KeyDatum, 'matchesFocus'> & { score: number };
type PagedFinding = FindingDatum & { page: number };

/** Where the focus names some rows of a table, they are given first, and the whole table later. */
function rankTable(item: Item, [header, ...body]: string[][], focus: Focus): Ranked[] {
  const named = body.filter((row) => focus.termsIn(row.join(' ')) > 0);
  const isPart = named.length > 0 && named.length < body.length;
  const rows = [header, ...(isPart ? named : body)];
  const best = { ...item, rows, score: focus.score('table', rows.flat().join('  ')) };
  return isPart ? [best, { ...item, score: 0 }] : [best];
}

function ranked(lines: TextLine[], focus: Focus): Ranked[] {
  const items = itemsOf(lines).flatMap((item) =>
    item.rows
      ? rankTable(item, item.rows, focus)
      : {
          ...item,
          score: focus.score(item.kind, item.context ?? `${item.label ?? ''}  ${item.value}`, item.line.text),
        },
  );
  const answered = new Set(items.filter((item) => item.score > 0).map((item) => item.line));
  const mentions = lines
    .filter((line) => !answered.has(line) && focus.termsIn(line.text) > 0)
    .map((line): Ranked => ({ kind: 'line', value: line.text, line, score: focus.score('line', line.text) }));
  return [...items, ...mentions];
}

function ofItem({ line, ...item }: Ranked): Scored {
  return { ...item, heading: HEADINGS[item.kind], page: line.page };
}

function ofFinding(datum: PagedFinding, focus: Focus): Scored {
  const { kind, label = '', value, rows = [] } = datum;
  const score = focus.score(kind, [label, value, ...rows.flat()].join('  '));
  return { ...datum, heading: FINDING_HEADINGS[kind], score };
}

function inOrder(data: Scored[]): KeyDatum[] {
  return data
    .map((datum) => ({ ...datum, matchesFocus: datum.score > 0, ...(datum.score > 0 && { heading: FOCUS_HEADING }) }))
    .sort((a, b) => b.score - a.score || ORDER.indexOf(a.heading) - ORDER.indexOf(b.heading));
}

function scoredData(lines: TextLine[], focus: Focus, findings: PagedFinding[]): Scored[] {
  return [...ranked(lines, focus).map(ofItem), ...findings.map((datum) => ofFinding(datum, focus))];
}

/** Only the data that match the words about as well as the best do. */
export function bestMatches(lines: TextLine[], words: string, findings: PagedFinding[]): KeyDatum[] {
  const scored = scoredData(lines, new Focus(words), findings);
  const best = bestOf(scored, ({ score }) => score)?.score ?? 0;
  return inOrder(scored.filter(({ score }) => score > best * LEAST_SHARE_OF_BEST));
}

export function extract(
  lines: TextLine[],
  request: AnalysisRequest,
  paged: boolean,
  findings: PagedFinding[] = [],
): { text: string; found: boolean; focusMet: boolean } {
  const focus = new Focus(request.focus);
  const scored = scoredData(lines, focus, findings);
  const outcome = { found: scored.length > 0, focusMet: scored.some((datum) => datum.score > 0) };
  // An empty answer would say that there is no text.
  const data = outcome.found
    ? scored
    : quotesOf(lines, focus).map((line) => ofItem({ kind: 'line', value: line.text, line, score: 0 }));
  return { ...outcome, text: writeKeyData({ data: inOrder(data), headings: ORDER, paged }, request.outputFormat) };
}
