import type { VNode } from 'preact';
import type { Box } from '../../main/page/box.ts';
import type { PlacedWords, ResultView } from '../../main/protocol/result-view.ts';
import { IconButton } from '../controls/icon.tsx';
import { useShell } from '../shell.ts';
import type { ReadAgain } from './read-again.ts';
import { SourcePane } from './source-pane.tsx';
import { TextPane } from './text-pane.tsx';
import { useChecking } from './use-checking.ts';
import type { Paging } from './use-paging.ts';
import { useSearch } from './use-search.ts';

interface Props {
  view: ResultView;
  paging: Paging;
  search?: string;
  /** The part of the picture that is being picked. */
  region?: Box;
  onRegion(region?: Box): void;
  readAgain: ReadAgain;
}

function Pager({ view: { overview, page }, onTurn }: { view: ResultView; onTurn(step: number): void }): VNode | null {
  const words = useShell().words.result;
  const { pageCount = 1, pagesRead } = overview;
  if (!page || pageCount === 1) return null;
  return (
    <span class="pager">
      <IconButton icon="left" label={words.previous} disabled={page.index === 0} onClick={() => onTurn(-1)} />
      <span aria-live="polite">{words.page(page.number, pageCount)}</span>
      <IconButton icon="right" label={words.next} disabled={page.index === pagesRead - 1} onClick={() => onTurn(1)} />
    </span>
  );
}

/** The source beside its text, a page at a time. */
export function Panes({ view, paging, search: firstSearch, region, onRegion, readAgain }: Props): VNode {
  const { overview, page } = view;

  function turnTo(index: number): void {
    if (index !== paging.page) onRegion(undefined);
    paging.turnTo(Math.max(0, Math.min(index, overview.pagesRead - 1)));
  }
  function reveal(words: PlacedWords): void {
    turnTo(words.source?.page ?? (overview.isPaged ? words.page : paging.page));
    paging.reach(words.end);
  }
  const checking = useChecking(view, reveal);
  const search = useSearch(view, reveal, firstSearch);
  const pager = <Pager view={view} onTurn={(step) => turnTo(paging.page + step)} />;

  function closeInnermost({ key, isComposing }: KeyboardEvent): void {
    if (key !== 'Escape' || isComposing) return;
    if (checking.chosen) checking.close();
    else if (region) onRegion(undefined);
    else search.change(undefined);
  }

  return (
    <div class="panes" onKeyDown={closeInnermost}>
      {overview.hasPicture && page && (
        <SourcePane
          result={overview}
          page={page}
          highlights={[...search.highlights, ...checking.highlights]}
          checking={checking}
          region={region}
          onRegion={onRegion}
          readAgain={readAgain}
        >
          {pager}
        </SourcePane>
      )}
      <TextPane view={view} checking={checking} search={search} onMore={paging.reach} readAgain={readAgain}>
        {!overview.hasPicture && overview.isPaged && pager}
      </TextPane>
    </div>
  );
}
