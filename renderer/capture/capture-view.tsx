import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Box } from '../../main/page/box.ts';
import type { OverlayApi, OverlayScene } from '../../main/protocol/capture.ts';
import { MESSAGES } from '../../main/protocol/messages/messages.ts';
import { Choosing } from './choosing.tsx';
import { Marking } from './marking.tsx';

/** The user chooses a region, and may then mark it. */
export function CaptureView({ scene, overlay }: { scene: OverlayScene; overlay: OverlayApi }): VNode {
  const [toMark, setToMark] = useState<Box>();
  const words = MESSAGES[scene.language];

  useLayoutEffect(() => {
    // An input method uses Escape to drop what it is composing.
    addEventListener('keydown', ({ key, isComposing }) => key === 'Escape' && !isComposing && overlay.end());
  }, []);

  return toMark ? (
    <Marking screen={scene} region={toMark} words={words} onEnd={overlay.end} />
  ) : (
    <Choosing
      scene={scene}
      words={words.capture}
      onChoose={(region, willMark) => (willMark ? setToMark(region) : overlay.end({ region, marks: [] }))}
      onCancel={() => overlay.end()}
      onNextMonitor={overlay.nextMonitor}
    />
  );
}
