import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Box, spanning } from '../../main/page/box.ts';
import type { OverlayScene } from '../../main/protocol/capture.ts';
import type { Messages } from '../../main/protocol/messages/messages.ts';
import { firstRegionOn, regionAfterKey, SMALLEST_REGION_SIDE } from '../regions.ts';
import { type Drag, Stage } from './stage.tsx';

interface Props {
  scene: OverlayScene;
  words: Messages['capture'];
  onChoose(region: Box, willMark: boolean): void;
  onCancel(): void;
  onNextMonitor(): void;
}

type Hint = [keys: string, meaning: string];

const ARROW_KEYS = '← ↑ ↓ →';

const hasModifier = (event: KeyboardEvent | PointerEvent): boolean =>
  event.shiftKey || event.ctrlKey || event.altKey || event.metaKey;

function hintsFor({ lastRegion, hasOtherMonitors }: OverlayScene, words: Props['words'], usesKeys: boolean): Hint[] {
  const hints: (Hint | false | undefined)[] = usesKeys
    ? [
        [ARROW_KEYS, words.toMove],
        [`Shift ${ARROW_KEYS}`, words.toResize],
        ['Enter', words.toRead],
        ['Shift Enter', words.toNote],
        hasOtherMonitors && ['Tab', words.toNextMonitor],
      ]
    : [['Shift', words.toMark], lastRegion && ['Enter', words.toReadLast], [ARROW_KEYS, words.toAdjust]];
  return [...hints.filter((hint): hint is Hint => Boolean(hint)), ['Esc', words.toCancel]];
}

export function Choosing({ scene, words, onChoose, onCancel, onNextMonitor }: Props): VNode {
  const [dragged, setDragged] = useState<Box>();
  const [keyed, setKeyed] = useState<Box>();
  const surface = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => surface.current?.focus(), []);
  const offered = keyed ?? scene.lastRegion;

  function release({ from, to }: Drag, event: PointerEvent): void {
    const region = spanning(from, to);
    setDragged(undefined);
    if (Math.min(region.width, region.height) >= SMALLEST_REGION_SIDE) onChoose(region, hasModifier(event));
  }

  function press(event: KeyboardEvent): void {
    event.preventDefault();
    if (event.key === 'Tab') onNextMonitor();
    else if (event.key !== 'Enter')
      setKeyed((now) => regionAfterKey(scene, now ?? scene.lastRegion ?? firstRegionOn(scene), event) ?? now);
    else if (offered) onChoose(offered, hasModifier(event));
    else setKeyed(firstRegionOn(scene));
  }

  return (
    <div
      ref={surface}
      class="surface"
      role="application"
      aria-label={words.title}
      aria-describedby="hints"
      tabIndex={0}
      onKeyDown={press}
      onContextMenu={onCancel}
    >
      <Stage
        screen={scene}
        region={dragged ?? keyed}
        onDrag={({ from, to }) => setDragged(spanning(from, to))}
        onRelease={release}
      >
        {scene.lastRegion && !dragged && !keyed && <rect class="region last" {...scene.lastRegion} />}
      </Stage>
      <p id="hints" class="bar hints" hidden={dragged !== undefined}>
        {!keyed && <strong>{words.drag}</strong>}
        {hintsFor(scene, words, keyed !== undefined).map(([keys, meaning]) => (
          <span key={keys}>
            <kbd>{keys}</kbd> {meaning}
          </span>
        ))}
      </p>
      <p class="spoken" role="status">
        {keyed && words.region(keyed.width, keyed.height, keyed.x, keyed.y)}
      </p>
    </div>
  );
}
