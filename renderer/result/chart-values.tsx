import type { VNode } from 'preact';
import type { Chart, ChartPoint } from '../../main/page/chart.ts';
import { useShell } from '../shell.ts';

/** A value that was measured, and not printed, says so. */
const shown = ({ printed, value }: ChartPoint): string => printed ?? `≈${value}`;

/** A small table for each series, to hold against the picture. */
export function ChartValues({ series }: Pick<Chart, 'series'>): VNode {
  const words = useShell().words.findings;
  return (
    <div class="chart-values">
      {series.map(({ name, colour, unit, points, ranking }, index) => (
        <table key={index}>
          <caption>
            {colour && <span class="swatch" style={{ background: colour }} />}
            {name || words.values} {unit && `(${unit})`}
          </caption>
          <tbody>
            {(ranking ?? points).map((point, place) => (
              <tr key={place}>
                <th scope="row">{point.label}</th>
                <td>{'rank' in point ? words.rank(point.rank) : shown(point)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}
