/** A chart in a Word or PowerPoint file keeps a copy of its figures, which is given as a table. */
import type { Part } from '../document.ts';
import { ARCHIVE_LIMITS } from '../limits.ts';
import { checkLimit } from '../packages/archive.ts';
import { attributeOf, type Tag, tagAt, tagsIn } from '../packages/xml.ts';
import { frame, linesOfRuns, NOWHERE } from '../parts.ts';
import { type StoredCell, tableOf } from './table.ts';

/** By their place in the series. Of categories in several levels, the finest. */
function pointsOf(tag: Tag | undefined): Map<string | undefined, string> {
  const points = tagsIn(tagsIn(tag, 'lvl').at(0) ?? tag, 'pt');
  return new Map(points.map((point) => [attributeOf(point, 'idx'), tagAt(point, 'v')?.text ?? '']));
}

const cellOf = (text: string = ''): StoredCell => ({
  parts: [{ kind: 'text', box: NOWHERE, lines: linesOfRuns([{ text }]) }],
});

export function chartTable(chart: Tag | undefined): Part[] {
  const series = tagsIn(chart, 'ser').map((one) => ({
    name: tagsIn(tagAt(one, 'tx'), 'v').at(0)?.text,
    labels: pointsOf(tagAt(one, 'cat') ?? tagAt(one, 'xVal')),
    values: pointsOf(tagAt(one, 'val') ?? tagAt(one, 'yVal')),
  }));
  const places = [...new Set(series.flatMap(({ values }) => [...values.keys()]))].sort((a, b) => Number(a) - Number(b));
  if (places.length === 0) return [frame('[Chart: not read]')];
  checkLimit(places.length * series.length, ARCHIVE_LIMITS.tableCells, 'cells in a table');
  const title = tagsIn(tagAt(chart, 'chart', 'title'), 't').map(({ text }) => text);
  const header = [title.join(''), ...series.map(({ name }) => name)];
  const rows = places.map((place) => [series[0].labels.get(place), ...series.map(({ values }) => values.get(place))]);
  return [
    frame('[The figures of a chart:]'),
    ...tableOf([header, ...rows].map((row) => row.map((text) => cellOf(text)))),
  ];
}
