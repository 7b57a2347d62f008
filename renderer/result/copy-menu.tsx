import type { VNode } from 'preact';
import { useId, useRef } from 'preact/hooks';
import type { ResultView } from '../../main/protocol/result-view.ts';
import { call } from '../api.ts';
import { Icon } from '../controls/icon.tsx';
import { useShell } from '../shell.ts';
import { textPageOf } from './use-checking.ts';

/** Any more have their own buttons in the text. */
const MOST_BLOCKS = 6;
const HINT_LENGTH = 60;

interface Way {
  label: string;
  /** Tells one table or block of code from another. */
  hint?: string;
  run(): void;
}

/** The ways to copy that suit the page on show. */
export function CopyMenu({ view, onPickWords }: { view: ResultView; onPickWords(): void }): VNode | null {
  const {
    words: { copy: words, common },
    report,
  } = useShell();
  const menuId = useId();
  const menu = useRef<HTMLDivElement>(null);
  const { overview, page, shown } = view;
  const { id } = overview;
  const way = (label: string, copy: () => Promise<void>, hint?: string): Way => ({
    label,
    hint,
    run: () => report(copy(), common.copied),
  });

  const blocks = shown.blocks.flatMap(({ kind, start }) => {
    if (kind === 'lines') return [];
    const hint = shown.text
      .slice(start, start + HINT_LENGTH)
      .split('\n', 1)[0]
      .replace(/[\s|]+/g, ' ');
    return way(words[kind], () => call('copyBlock', { id, page: textPageOf(view), start }), hint);
  });
  const charts = (page?.findings ?? [])
    .flatMap((element) => (element.kind === 'chart' ? element : []))
    .flatMap(({ title, series }, chart) =>
      series.length > 0 ? way(words.chart, () => call('copyChart', { id, page: page?.index ?? 0, chart }), title) : [],
    );
  const ways = [
    ...(overview.mayJoinLines ? [way(words.joined, () => call('copyResult', { id, format: 'joined' }))] : []),
    ...blocks.slice(0, MOST_BLOCKS),
    ...charts,
    ...(overview.hasPicture ? [{ label: words.fromPicture, run: onPickWords }] : []),
  ];
  if (ways.length === 0) return null;

  function placeUnder({ currentTarget }: MouseEvent): void {
    const { bottom, left } = (currentTarget as Element).getBoundingClientRect();
    menu.current?.style.setProperty('--top', `${bottom}px`);
    menu.current?.style.setProperty('--left', `${left}px`);
  }

  return (
    <>
      <button
        class="button more-ways"
        title={words.more}
        aria-label={words.more}
        popoverTarget={menuId}
        onClick={placeUnder}
      >
        <Icon name="down" />
      </button>
      <div ref={menu} id={menuId} class="menu" popover="auto" role="group" aria-label={words.more}>
        {ways.map(({ label, hint, run }: Way, index) => (
          <button key={index} popoverTarget={menuId} popoverTargetAction="hide" onClick={run}>
            {label} <span class="hint">{hint}</span>
          </button>
        ))}
      </div>
    </>
  );
}
