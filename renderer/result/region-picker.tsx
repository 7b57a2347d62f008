import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Box } from '../../main/page/box.ts';
import { useShell } from '../shell.ts';

type Size = Pick<Box, 'width' | 'height'>;
type Point = Pick<Box, 'x' | 'y'>;

const STEPS_ACROSS = 40;
const SMALLEST_SIDE = 4;
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const clamp = (value: number, least: number, most: number): number =>
  Math.round(Math.min(Math.max(value, least), most));

function within(page: Size, box: Box): Box {
  const width = clamp(box.width, SMALLEST_SIDE, page.width);
  const height = clamp(box.height, SMALLEST_SIDE, page.height);
  return { x: clamp(box.x, 0, page.width - width), y: clamp(box.y, 0, page.height - height), width, height };
}

/** Where a region starts, for someone who has no pointer to draw one. It stays in sight on a long page. */
export function middleOf(page: Size): Box {
  const height = Math.min(page.height, page.width);
  return within(page, { x: page.width / 4, y: height / 4, width: page.width / 2, height: height / 2 });
}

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

  function pointOf({ clientX, clientY, currentTarget }: PointerEvent): Point {
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    return {
      x: clamp(((clientX - left) / width) * page.width, 0, page.width),
      y: clamp(((clientY - top) / height) * page.height, 0, page.height),
    };
  }

  function startDrag(event: PointerEvent): void {
    surface.current?.setPointerCapture(event.pointerId);
    anchor.current = pointOf(event);
  }

  function drag(event: PointerEvent): void {
    if (!anchor.current) return;
    const [from, to] = [anchor.current, pointOf(event)];
    const size = { width: Math.abs(to.x - from.x), height: Math.abs(to.y - from.y) };
    onChange(within(page, { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), ...size }));
  }

  function press(event: KeyboardEvent): void {
    if (event.key === 'Enter') onConfirm();
    if (event.key === 'Escape') onChange(undefined);
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const step = Math.ceil(page.width / STEPS_ACROSS);
    const { x, y, width, height } = region;
    const [across, down] = [arrow.x * step, arrow.y * step];
    onChange(
      within(
        page,
        event.shiftKey
          ? { x, y, width: width + across, height: height + down }
          : { x: x + across, y: y + down, width, height },
      ),
    );
  }

  const { x, y, width, height } = region;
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
        <path d={`M0 0H${page.width}V${page.height}H0zM${x} ${y}v${height}h${width}v${-height}z`} />
        <rect {...region} />
      </svg>
    </div>
  );
}
