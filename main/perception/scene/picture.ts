/** The scene network's maps in false colours, for a trace. */
import { channelsOf } from '../../page/colour.ts';
import type { Pixels } from '../../page/pixels.ts';
import { INK_KINDS, type InkKind, type SceneMaps, valueAt } from './maps.ts';

const KIND_COLOURS: Record<InkKind, number> = {
  icon: 0x0060ff,
  rule: 0xff9000,
  underline: 0x00b0b0,
  squiggle: 0xa000ff,
  strike: 0x804000,
  caret: 0x00c000,
  mark: 0xff0000,
  stamp: 0xff60c0,
  picture: 0x909090,
};
const CORE_COLOURS = { level: 0xffff90, upright: 0xb0ffb0 };

/** Text is black, on the pale cores of its lines. */
export function drawMaps({ width, height }: Pixels, maps: SceneMaps): Pixels {
  const data = new Uint8Array(3 * width * height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 3) {
      const is = (name: keyof SceneMaps): boolean => valueAt(maps[name], x, y) > 127;
      const ground = is('level') ? CORE_COLOURS.level : is('upright') ? CORE_COLOURS.upright : 0xffffff;
      data.set(
        channelsOf(is('text') ? 0 : is('other') ? KIND_COLOURS[INK_KINDS[valueAt(maps.kind, x, y)]] : ground),
        at,
      );
    }
  }
  return { data, width, height, channels: 3 };
}
