import type { Box } from './box.ts';

/** What every element has. */
export interface Placed {
  box: Box;
  /** From 0 to 1, where it was found in pixels and may be mistaken. */
  confidence?: number;
}
