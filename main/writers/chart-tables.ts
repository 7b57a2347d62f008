/** A chart's values as rows of cells, the header first. */
import type { Chart, ChartPoint, Episode, RankedPoint, Series } from '../page/chart.ts';
import { colourNameOf, fromHex } from '../page/colour.ts';
import type { Quote } from './finding.ts';

export const isRound = ({ type }: Chart): boolean => type === 'pie' || type === 'ring';

/** With its unit. A measured one is marked as such. */
function amountOf(value: number, { unit = '' }: Series, measured: boolean = true): string {
  const digits = Math.abs(value).toLocaleString('en', { useGrouping: false, maximumFractionDigits: 12 });
  const [, currency, rest] = /^(\p{Sc}?)(.*)$/su.exec(unit) ?? [];
  return `${measured ? '≈' : ''}${value < 0 ? '-' : ''}${currency}${digits}${/^\p{sc=Latin}/u.test(rest) ? ' ' : ''}${rest}`;
}

export const marksOf = ({ points, ranking }: Series): (ChartPoint | RankedPoint)[] => ranking ?? points;

export function valueOf(point: ChartPoint | RankedPoint, series: Series): string {
  if ('rank' in point) return `rank ${point.rank}`;
  const { value, printed, disputed } = point;
  return amountOf(value, series, !printed) + (disputed ? ` (its label reads ${disputed})` : '');
}

/** Where no legend names it, it goes by its colour. */
export function seriesName(series: Series, chart: Chart): string {
  const unnamed =
    chart.series.length > 1 && series.colour ? `(${colourNameOf(fromHex(series.colour))})` : chart.valueTitle;
  return (
    (series.name || (unnamed ?? (isRound(chart) ? 'Share' : 'Value'))) + (series.secondAxis ? ' (second axis)' : '')
  );
}

/** A row for each category. A cell is empty where its series has no mark that could be measured. */
export function valueRows(chart: Chart, writeValue: typeof valueOf = valueOf): string[][] {
  const rows = new Map<string, { place: number; cells: string[] }>();
  for (const [column, series] of chart.series.entries()) {
    // A label may come again, as months do over two years.
    const seen = new Map<string, number>();
    for (const [index, point] of marksOf(series).entries()) {
      const key = `${seen.set(point.label, (seen.get(point.label) ?? 0) + 1).get(point.label)} ${point.label}`;
      const place = isRound(chart) ? index : point.box[chart.horizontal ? 'y' : 'x'];
      const row = rows.get(key) ?? { place, cells: [point.label, ...chart.series.map(() => '')] };
      row.cells[column + 1] = writeValue(point, series);
      rows.set(key, row);
    }
  }
  const header = [chart.categoryTitle ?? 'Label', ...chart.series.map((series) => seriesName(series, chart))];
  return [header, ...[...rows.values()].sort((a, b) => a.place - b.place).map(({ cells }) => cells)];
}

export function episodeOf({ shape, from, to, value, usual }: Episode, series: Series, quote: Quote): string {
  const when = from === to ? `at ${quote(from)}` : `from ${quote(from)} to ${quote(to)}`;
  const verb = { peak: 'peaks at', dip: 'dips to', step: value > usual ? 'steps up to' : 'steps down to' }[shape];
  return `${verb} ${amountOf(value, series)} ${when}, against ${amountOf(usual, series)} ${shape === 'step' ? 'before' : 'around it'}`;
}

/** A row for each dense series. */
export function courseRows(chart: Chart): string[][] {
  const rows = chart.series.flatMap((series) => {
    if (!series.course) return [];
    const { trend, first, last, lowest, highest, episodes } = series.course;
    const points = [first, last, lowest, highest].map((point) => `${valueOf(point, series)} (${point.label})`);
    const events = episodes.map((episode) => episodeOf(episode, series, String)).join('; ');
    return [[seriesName(series, chart), trend, ...points, events || 'none']];
  });
  return [['Series', 'Trend', 'First', 'Last', 'Lowest', 'Highest', 'Peaks and steps'], ...rows];
}
