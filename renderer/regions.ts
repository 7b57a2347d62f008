/** Choosing a part of a picture, with the pointer or the keys. Everything is in the picture's pixels. */
import type { Box } from '../main/page/box.ts';

type Size = Pick<Box, 'width' | 'height'>;
type Point = Pick<Box, 'x' | 'y'>;

const STEPS_ACROSS = 40;
/** With Ctrl or Alt held, a step is this share of the usual one. */
const FINE_STEP = 1 / 8;
export const SMALLEST_REGION_SIDE = 4;
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const clamp = (value: number, least: number, most: number): number =>
  Math.round(Math.min(Math.max(value, least), most));

export function keptWithin(page: Size, box: Box): Box {
  const width = clamp(box.width, SMALLEST_REGION_SIDE, page.width);
  const height = clamp(box.height, SMALLEST_REGION_SIDE, page.height);
  return { x: clamp(box.x, 0, page.width - width), y: clamp(box.y, 0, page.height - height), width, height };
}

/** Where a region starts, for someone who has no pointer to draw one. It stays in sight on a long page. */
export function firstRegionOn(page: Size): Box {
  const height = Math.min(page.height, page.width);
  return keptWithin(page, { x: page.width / 4, y: height / 4, width: page.width / 2, height: height / 2 });
}

/** For an event whose listener is on an element that the picture fills. */
export function pointerOn(page: Size, { clientX, clientY, currentTarget }: PointerEvent): Point {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
  return {
    x: clamp(((clientX - left) / width) * page.width, 0, page.width),
    y: clamp(((clientY - top) / height) * page.height, 0, page.height),
  };
}

/** An arrow moves it, and resizes it with Shift. Undefined for any other key. */
export function regionAfterKey(page: Size, region: Box, press: KeyboardEvent): Box | undefined {
  const arrow = ARROWS[press.key];
  if (!arrow) return undefined;
  const step = Math.ceil((page.width / STEPS_ACROSS) * (press.ctrlKey || press.altKey ? FINE_STEP : 1));
  const { x, y, width, height } = region;
  const [across, down] = [arrow.x * step, arrow.y * step];
  return keptWithin(
    page,
    press.shiftKey
      ? { x, y, width: width + across, height: height + down }
      : { x: x + across, y: y + down, width, height },
  );
}

/** The outline of all that lies outside a region, as an SVG path. */
export function pathAround(page: Size, { x, y, width, height }: Box): string {
  return `M0 0H${page.width}V${page.height}H0zM${x} ${y}v${height}h${width}v${-height}z`;
}
