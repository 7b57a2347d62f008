import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Word } from '../../main/protocol/reading.ts';
import type { Result } from '../../main/protocol/result.ts';
import type { ReadAgain } from './result-view.tsx';
import { SourcePane } from './source-pane.tsx';
import { TextPane } from './text-pane.tsx';

/** The doubtful word that is being pointed at, in either pane. */
export interface Pointing {
  word?: Word;
  point(word?: Word): void;
}

/** The source beside its text, a page at a time. */
export function Panes({ result, readAgain }: { result: Result; readAgain: ReadAgain }): VNode {
  const [pageIndex, setPageIndex] = useState(0);
  const [word, point] = useState<Word>();
  const { pages, depth, source } = result;
  const page = pages.at(pageIndex);
  // A notebook's pages have no size, and the other depths answer for all the pages at once.
  const hasPicture = source !== undefined && pages.some(({ width }) => width);
  const isPaged = hasPicture && depth === 'ocr' && pages.length > 1 && !result.outline;
  return (
    <div class="panes">
      {hasPicture && <SourcePane result={result} pageIndex={pageIndex} onPage={setPageIndex} pointing={{ word, point }} readAgain={readAgain} />}
      <TextPane
        result={result}
        text={isPaged && page ? page.text : result.text}
        pages={isPaged && page ? [page] : pages}
        pointing={{ word, point }}
        readAgain={readAgain}
      />
    </div>
  );
}
