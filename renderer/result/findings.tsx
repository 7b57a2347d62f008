/** What was found besides the text: outlined on the picture, and listed under it. */
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { padded } from '../../main/page/box.ts';
import { IconButton } from '../controls/icon.tsx';
import { useShell } from '../shell.ts';
import { ChartValues } from './chart-values.tsx';
import type { Finding } from './finding-names.ts';

/** In pixels of the page, so that an outline hides nothing of what it is round. */
const CLEARANCE = 3;

/** By their place in the list: the finding under the pointer, else the one chosen. */
export interface FindingPointer {
  pointed?: number;
  chosen?: number;
  hover(index?: number): void;
  choose(index?: number): void;
}

export function useFindingPointer(page: number): FindingPointer {
  const [hovered, hover] = useState<number>();
  const [chosen, choose] = useState<number>();
  useEffect(() => choose(undefined), [page]);
  useEffect(() => {
    for (const shown of document.querySelectorAll('.finding.pointed'))
      shown.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [chosen]);
  return { pointed: hovered ?? chosen, chosen, hover, choose };
}

interface Props {
  findings: Finding[];
  pointer: FindingPointer;
}

interface PointerProps {
  class: string;
  onMouseEnter(): void;
  onMouseLeave(): void;
  onClick(): void;
}

const propsAt = ({ pointed, chosen, hover, choose }: FindingPointer, index: number): PointerProps => ({
  class: index === pointed ? 'finding pointed' : 'finding',
  onMouseEnter: () => hover(index),
  onMouseLeave: () => hover(undefined),
  onClick: () => choose(index === chosen ? undefined : index),
});

export function FindingOutlines({ findings, pointer }: Props): VNode {
  return (
    <g>
      {findings.map(({ box }, index) => (
        <rect key={index} rx={4} {...padded(box, CLEARANCE)} {...propsAt(pointer, index)} />
      ))}
    </g>
  );
}

export function FindingList({ findings, pointer, onCopyChart }: Props & { onCopyChart(place: number): void }): VNode {
  const { findings: words, copy } = useShell().words;
  const charts = findings.map(({ element }) => element).filter(({ kind }) => kind === 'chart');
  return (
    <details class="findings" open>
      <summary>{words.title(findings.length)}</summary>
      <ul>
        {findings.map(({ element, name, text }, index) => (
          <li key={index}>
            <button aria-pressed={index === pointer.chosen} title={text} {...propsAt(pointer, index)}>
              <span class="finding-name">{name}</span> <span class="finding-text">{text}</span>
            </button>
            {element.kind === 'chart' && element.series.length > 0 && (
              <div class="block">
                <IconButton icon="copy" label={copy.chart} onClick={() => onCopyChart(charts.indexOf(element))} />
                <ChartValues series={element.series} />
              </div>
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}
