import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Result } from '../../main/protocol/result.ts';
import { usePointing } from './pointing.ts';
import type { ReadAgain } from './result-view.tsx';
import { SourcePane } from './source-pane.tsx';
import { TextPane } from './text-pane.tsx';

/** The source beside its text, a page at a time. */
export function Panes({ result, readAgain }: { result: Result; readAgain: ReadAgain }): VNode {
  const [pageIndex, setPageIndex] = useState(0);
  const { pages, depth, source } = result;
  const pointing = usePointing((word) =>
    setPageIndex(pages.findIndex(({ lines }) => lines?.some(({ doubtful }) => doubtful.includes(word)))),
  );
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
