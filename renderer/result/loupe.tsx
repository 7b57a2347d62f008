import type { VNode } from 'preact';
import type { Box, Word } from '../../main/protocol/reading.ts';
import { useShell } from '../shell.ts';

/** A doubtful word's own pixels, enlarged, above what they were read as. */
export function Loupe({ word, picture, page }: { word: Word; picture: string; page: Pick<Box, 'width' | 'height'> }): VNode {
  const words = useShell().words.result;
  const { x, y, width, height } = word.box;
  const margin = height / 3;
  return (
    <div class="loupe">
      <svg viewBox={`${x - margin} ${y - margin} ${width + 2 * margin} ${height + 2 * margin}`} aria-hidden="true">
        <image href={picture} {...page} preserveAspectRatio="none" />
      </svg>
      <p>
        <code>{word.text}</code>
        <span class="hint">{words.confidence(Math.round(word.confidence * 100))}</span>
      </p>
    </div>
  );
}
