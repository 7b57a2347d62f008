import { heightOf, type Rect, widthOf } from '../../page/rect.ts';
import type { Furniture } from '../scene.ts';

export interface Ruling {
  upright: Rect[];
  /** Level rules, and the edges of stripes. */
  level: Rect[];
}

export function rulingOf({ rules, surfaces }: Furniture): Ruling {
  const stripeEdges = surfaces.flatMap(({ left, right, top, bottom }) =>
    [top, bottom].map((y) => ({ left, right, top: y, bottom: y })),
  );
  return {
    upright: rules.filter((rule) => heightOf(rule) > widthOf(rule)),
    level: [...rules.filter((rule) => heightOf(rule) <= widthOf(rule)), ...stripeEdges],
  };
}
