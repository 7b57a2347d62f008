import type { VNode } from 'preact';
import type { Box } from '../../main/page/box.ts';
import type { Doubt } from '../../main/protocol/page-result.ts';
import { useShell } from '../shell.ts';

/** A doubtful word's own pixels, enlarged, above what they were read as. */
export function Loupe({
  word,
  picture,
  page,
}: {
  word: Doubt;
  picture: string;
  page: Pick<Box, 'width' | 'height'>;
}): VNode {
  const words = useShell().words.result;
  const { x, y, width, height } = word.box;
  const margin = height / 3;
  const frame = { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
  return (
    <div class="loupe">
      <svg viewBox={Object.values(frame).join(' ')} aria-hidden="true">
        <image href={picture} {...page} preserveAspectRatio="none" />
        <rect x={x} y={y + height + margin / 2} width={width} height={margin / 3} />
      </svg>
      <p>
        <code>{word.text}</code>
        <span class="hint">{words.confidence(Math.round(word.confidence * 100))}</span>
      </p>
    </div>
  );
}
