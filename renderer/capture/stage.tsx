import type { ComponentChildren, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { between, type Box, wholeOf } from '../../main/page/box.ts';
import type { DrawnMark } from '../../main/protocol/drawn-marks.ts';
import { pointerOn } from '../regions.ts';

export type Drag = Pick<DrawnMark, 'from' | 'to'>;

interface Props {
  screen: Pick<Box, 'width' | 'height'>;
  /** It stays bright. */
  region?: Box;
  onDrag(drag: Drag): void;
  onRelease(drag: Drag, event: PointerEvent): void;
  children?: ComponentChildren;
}

/** Chromium draws plain rectangles without touching their pixels, where one path with a hole is slow on a large screen. */
function partsOutside(region: Box | undefined, screen: Props['screen']): Box[] {
  if (!region) return [wholeOf(screen)];
  const { x: left, y: top } = region;
  const [right, bottom] = [left + region.width, top + region.height];
  return [
    between(0, 0, screen.width, top),
    between(0, top, left, bottom),
    between(right, top, screen.width, bottom),
    between(0, bottom, screen.width, screen.height),
  ];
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
      {partsOutside(region, screen).map((part, index) => (
        <rect key={index} class="veil" {...part} />
      ))}
      {region && <rect class="region" {...region} />}
      {children}
    </svg>
  );
}
