import type { ComponentChildren, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Box } from '../../main/page/box.ts';
import type { DrawnMark } from '../../main/protocol/drawn-marks.ts';
import { pathAround, pointerOn } from '../regions.ts';

export type Drag = Pick<DrawnMark, 'from' | 'to'>;

interface Props {
  screen: Pick<Box, 'width' | 'height'>;
  /** It stays bright. */
  region?: Box;
  onDrag(drag: Drag): void;
  onRelease(drag: Drag, event: PointerEvent): void;
  children?: ComponentChildren;
}

/** Dims the frozen screen, takes drags over it, and draws its children in the screen's pixels. */
export function Stage({ screen, region, onDrag, onRelease, children }: Props): VNode {
  const anchor = useRef<Drag['from'] | undefined>(undefined);

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    anchor.current = pointerOn(screen, event);
  }

  function release(event: PointerEvent): void {
    const from = anchor.current;
    anchor.current = undefined;
    if (from) onRelease({ from, to: pointerOn(screen, event) }, event);
  }

  return (
    <svg
      class="stage"
      viewBox={`0 0 ${screen.width} ${screen.height}`}
      preserveAspectRatio="none"
      aria-hidden="true"
      // The focus stays where the keys are wanted.
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={press}
      onPointerMove={(event) => anchor.current && onDrag({ from: anchor.current, to: pointerOn(screen, event) })}
      onPointerUp={release}
    >
      <path class="veil" d={pathAround(screen, region ?? { x: 0, y: 0, width: 0, height: 0 })} />
      {region && <rect class="region" {...region} />}
      {children}
    </svg>
  );
}
