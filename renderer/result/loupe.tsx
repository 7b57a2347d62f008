import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { padded, union } from '../../main/page/box.ts';
import { previewUrl } from '../../main/protocol/ipc.ts';
import type { ShownPage, ShownWord } from '../../main/protocol/result-view.ts';
import { useShell } from '../shell.ts';

/** A word's own pixels, enlarged, above what they were read as. */
export function Loupe({ id, page, word }: { id: string; page?: ShownPage; word: ShownWord }): VNode {
  const { words } = useShell();
  const [isMissing, setMissing] = useState(false);
  const box = word.source?.page === page?.index ? word.source?.boxes.reduce(union) : undefined;
  const margin = box ? Math.min(box.width, box.height) / 3 : 0;
  const frame = box && padded(box, margin);
  return (
    <div class="loupe">
      {page?.width && box && frame && !isMissing && (
        <svg viewBox={[frame.x, frame.y, frame.width, frame.height].join(' ')} aria-hidden="true">
          <image
            href={previewUrl(id, page, 'page')}
            width={page.width}
            height={page.height}
            preserveAspectRatio="none"
            onError={() => setMissing(true)}
          />
          <rect x={box.x} y={box.y + box.height + margin / 2} width={box.width} height={margin / 3} />
        </svg>
      )}
      <p>
        <code>{word.text}</code>
        <span class="hint">
          {word.original === undefined
            ? word.doubt && words.result.confidence(Math.round(word.doubt.confidence * 100))
            : words.correct.corrected}
        </span>
      </p>
    </div>
  );
}
