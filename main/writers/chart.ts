/** Charts in words, at each depth. */
import type { Chart, ChartPoint, Series } from '../page/chart.ts';
import { bestOf } from '../page/statistics.ts';
import { courseRows, episodeOf, isRound, marksOf, seriesName, valueOf, valueRows } from './chart-tables.ts';
import type { FindingContext, FindingDatum, Findings, Quote } from './finding.ts';
import { markdownTable } from './markdown-table.ts';

const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);
const withArticle = (noun: string): string => `${noun.startsWith('a') ? 'an' : 'a'} ${noun}`;
const hasValues = ({ ranking }: Series): boolean => !ranking;
const isMeasured = ({ points, course }: Series): boolean => !!course || points.some(({ printed }) => !printed);

const kindOf = ({ horizontal, stacked, type }: Chart): string =>
  `${stacked ? 'stacked ' : ''}${horizontal ? 'horizontal ' : ''}${type} chart`;
const titled = (chart: Chart, quote: Quote): string =>
  capitalised(kindOf(chart)) + (chart.title ? ` ${quote(chart.title)}` : '');

/** How far the numbers can be trusted, and what they stand for. */
function notesOn(chart: Chart, quote: Quote): string {
  const margins = chart.series
    .filter(isMeasured)
    .map(({ margin = 0, logarithmic }) =>
      logarithmic
        ? `±${Number((100 * margin).toPrecision(1))}% on a logarithmic axis`
        : `±${margin}${isRound(chart) ? ' points' : ''}`,
    );
  const isPrinted = chart.series.some(({ points }) => points.some(({ printed }) => printed));
  return [
    chart.valueTitle && `values are ${quote(chart.valueTitle)}`,
    margins.length > 0 && `≈ is measured from the pixels, to about ${[...new Set(margins)].join(' and ')}`,
    isPrinted && (margins.length > 0 ? 'the other values are printed on it' : 'the values are printed on it'),
    chart.stacked && 'each value is that of its own part of the stack',
    !chart.series.every(hasValues) &&
      'with no scale to read by, only the order of size is given, rank 1 being the largest',
  ]
    .filter(Boolean)
    .join('; ');
}

const tablesOf = (chart: Chart): string[][][] =>
  [courseRows(chart), valueRows(chart)].filter(({ length }) => length > 1);

export function describeChart(chart: Chart): { name: string; about: string; body: string } {
  return {
    name: titled(chart, JSON.stringify),
    about: notesOn(chart, JSON.stringify),
    body: tablesOf(chart).map(markdownTable).join('\n\n'),
  };
}

function courseClause(series: Series, quote: Quote): string[] {
  if (!series.course) return [];
  const { trend, first, last, lowest, highest, episodes } = series.course;
  const at = (point: ChartPoint): string => `${valueOf(point, series)} at ${quote(point.label)}`;
  const greatest = bestOf(episodes, ({ value, usual }) => Math.abs(value - usual));
  const overall =
    trend === 'level'
      ? `stays between ${valueOf(lowest, series)} and ${valueOf(highest, series)}`
      : `${trend === 'rising' ? 'rises' : 'falls'} from ${at(first)} to ${at(last)}`;
  return [`${series.name ? quote(series.name) : 'it'} ${greatest ? episodeOf(greatest, series, quote) : overall}`];
}

function extremesClause(chart: Chart, quote: Quote): string[] {
  const [main] = chart.series;
  // Values on two axes cannot be compared.
  const comparable = chart.series.filter(
    (series) => series.secondAxis === main.secondAxis && hasValues(series) === hasValues(main),
  );
  const marks = comparable.flatMap((series) =>
    marksOf(series).map((point) => ({ series, point, size: 'rank' in point ? -point.rank : point.value })),
  );
  const [high, low] = [1, -1].map((way) => bestOf(marks, ({ size }) => way * size));
  if (!high || !low) return [];
  const [most, least] = [high, low].map(({ series, point }) => {
    const name = chart.series.length > 1 ? `${quote(seriesName(series, chart))} at ` : '';
    return `${name}${quote(point.label)}${'rank' in point ? '' : ` (${valueOf(point, series)})`}`;
  });
  return [
    `the ${isRound(chart) ? 'largest' : 'highest'} is ${most}, the ${isRound(chart) ? 'smallest' : 'lowest'} ${least}`,
  ];
}

function mainPoint(chart: Chart, quote: Quote): string {
  const courses = chart.series.flatMap((series) => courseClause(series, quote)).slice(0, 2);
  return `${titled(chart, quote)}: ${(courses.length > 0 ? courses : extremesClause(chart, quote)).join('; ')}.`;
}

export function chartFindings(charts: Chart[], { quote }: FindingContext): Findings {
  const what = charts.length === 1 ? withArticle(kindOf(charts[0])) : `${charts.length} charts`;
  const gives = charts.some(({ series }) => series.some(hasValues)) ? 'the values' : 'the order of size';
  return {
    status: [`It has ${what}: --depth extract gives ${gives} as a table.`],
    points: charts.map((chart) => mainPoint(chart, quote)),
    subject: capitalised(what),
    data: charts.flatMap((chart) =>
      tablesOf(chart).map((rows, index): FindingDatum => ({
        kind: 'chart',
        value: titled(chart, quote),
        label:
          index === 0
            ? `${titled(chart, quote)} (${notesOn(chart, quote)})`
            : `${titled(chart, quote)} at the labels of its axis`,
        rows,
      })),
    ),
  };
}
