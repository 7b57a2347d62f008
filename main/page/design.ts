/** What a page shows besides its text: its background, panels and pictures. Colours are #rrggbb. */
import type { Placed } from './placed.ts';

export const SIDES = ['top', 'right', 'bottom', 'left'] as const;
export type Side = (typeof SIDES)[number];

export interface Background {
  /** The commonest colour. Of a transparent picture, the one that it was laid on. */
  colour: string;
  transparent?: true;
  /** No colour covers much of it. */
  mixed?: true;
  /** It was compressed or photographed, so its colours are near and not exact. */
  grainy?: true;
}

export interface Border {
  colour: string;
  thickness: number;
  /** Where it does not go all round. */
  sides?: Side[];
}

/** A pane, card, bar, badge or dialog. Its box includes its border. */
export interface Panel extends Placed {
  kind: 'panel';
  fill: string;
  border?: Border;
  /** Of its corners, where they are round. */
  radius?: number;
  shadow?: true;
  /** It lies over other panels, or over a page that is dimmed, as a menu and a modal dialog do. */
  over?: 'panels' | 'dimmed page';
}

/** A photo, a drawing, a seal or a QR code. */
export interface Picture extends Placed {
  kind: 'picture';
  /** The commonest first. */
  colours: string[];
  /** What it decodes to, if it is a QR code. */
  decoded?: string;
  seal?: true;
  /** The page is mostly such pictures, so its text alone says little. */
  dominant?: true;
}
