import type { Style, StyleName } from '../../page/emphasis.ts';
import { type Rect, toBox } from '../../page/rect.ts';

export const styled = (style: StyleName, colour: string, passage: Rect & { text: string }): Style => ({
  kind: 'style',
  style,
  colour,
  text: passage.text,
  box: toBox(passage),
});
