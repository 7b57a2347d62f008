import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Box, spanning } from '../../main/page/box.ts';
import { keptWithin, pathAround, pointerOn, regionAfterKey } from '../regions.ts';
import { useShell } from '../shell.ts';

type Size = Pick<Box, 'width' | 'height'>;
type Point = Pick<Box, 'x' | 'y'>;

interface Props {
  page: Size;
  /** In pixels of the page. */
  region: Box;
  onChange(region: Box | undefined): void;
  onConfirm(): void;
}

export function RegionPicker({ page, region, onChange, onConfirm }: Props): VNode {
  const words = useShell().words.result;
  const surface = useRef<HTMLDivElement>(null);
  const anchor = useRef<Point | undefined>(undefined);
  useLayoutEffect(() => surface.current?.focus({ preventScroll: true }), []);

  function startDrag(event: PointerEvent): void {
    surface.current?.setPointerCapture(event.pointerId);
    anchor.current = pointerOn(page, event);
  }

  function drag(event: PointerEvent): void {
    if (anchor.current) onChange(keptWithin(page, spanning(anchor.current, pointerOn(page, event))));
  }

  function press(event: KeyboardEvent): void {
    if (event.key === 'Enter') onConfirm();
    if (event.key === 'Escape') onChange(undefined);
    const changed = regionAfterKey(page, region, event);
    if (!changed) return;
    event.preventDefault();
    onChange(changed);
  }

  return (
    <div
      ref={surface}
      class="region-picker"
      role="application"
      aria-label={words.regionHelp}
      tabIndex={0}
      onPointerDown={startDrag}
      onPointerMove={drag}
      onPointerUp={() => (anchor.current = undefined)}
      onKeyDown={press}
    >
      <svg viewBox={`0 0 ${page.width} ${page.height}`} preserveAspectRatio="none" aria-hidden="true">
        <path d={pathAround(page, region)} />
        <rect {...region} />
      </svg>
    </div>
  );
}
