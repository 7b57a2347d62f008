import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PageResult } from '../../main/protocol/page-result.ts';
import type { Result } from '../../main/protocol/result.ts';
import { isSameDoubt, usePointing } from './pointing.ts';
import type { ReadAgain } from './read-again.ts';
import { SourcePane } from './source-pane.tsx';
import { TextPane } from './text-pane.tsx';

/** The source beside its text, a page at a time. */
export function Panes({ result, readAgain }: { result: Result; readAgain: ReadAgain }): VNode {
  const [pageIndex, setPageIndex] = useState(0);
  const { pages, depth, source } = result;
  const pointing = usePointing((word) => {
    const holdsIt = ({ lines = [] }: PageResult): boolean =>
      lines.some(({ doubtful }) => doubtful.some((doubt) => isSameDoubt(doubt, word)));
    if (!holdsIt(pages[pageIndex])) setPageIndex(pages.findIndex(holdsIt));
  });
  const page = pages.at(pageIndex);
  // A notebook's pages have no size, and the other depths answer for all the pages at once.
  const hasPicture = source !== undefined && pages.some(({ width }) => width);
  const isPaged = hasPicture && depth === 'ocr' && pages.length > 1 && !result.outline;
  return (
    <div class="panes" onKeyDown={({ key }) => key === 'Escape' && pointing.choose(undefined)}>
      {hasPicture && (
        <SourcePane
          result={result}
          pageIndex={pageIndex}
          onPage={setPageIndex}
          pointing={pointing}
          readAgain={readAgain}
        />
      )}
      <TextPane
        result={result}
        text={isPaged && page ? page.text : result.text}
        pages={isPaged && page ? [page] : pages}
        pointing={pointing}
        readAgain={readAgain}
      />
    </div>
  );
}
