/** What the scene network says of each place in a picture. docs/training.md has how each map is learned. */

/** The kinds of ink that is not text. */
export const INK_KINDS = [
  'icon',
  'rule',
  'underline',
  'squiggle',
  'strike',
  'caret',
  'mark',
  'stamp',
  'picture',
] as const;
export type InkKind = (typeof INK_KINDS)[number];

export const SCENE_ROLES = ['none', 'button', 'checkbox', 'radio', 'switch', 'textbox', 'combobox', 'tab'] as const;

/** One byte for each square of `step` pixels, row by row. */
export interface Plane {
  data: Uint8Array;
  width: number;
  height: number;
  step: number;
}

/** Each map with its step. A map is a likelihood from 0 to 255, unless its comment says otherwise. */
export const MAP_STEPS = {
  /** The ink of readable text, also where other ink crosses it. */
  text: 1,
  /** Ink that is not text. Fills and their edges are neither. */
  other: 1,
  /** An index into INK_KINDS. It means something only where there is other ink. */
  kind: 2,
  /** The core of a run of text that goes across: 0.4 em thick, and centred 0.35 em above the baseline. */
  level: 2,
  /** The core of a run that goes down or up. */
  upright: 2,
  /** The em in pixels, on cores. */
  size: 4,
  /** On cores: text that a person typed over the picture. */
  note: 4,
  /** An index into SCENE_ROLES. It covers a button or a field, the box of a toggle, and the label of a tab. */
  role: 4,
  /** That there is a control of any role. */
  control: 4,
  /** On toggles and tabs: checked or selected. */
  on: 4,
  /** On controls but tabs. */
  disabled: 4,
} as const;

export type MapName = keyof typeof MAP_STEPS;
export const MAP_NAMES = Object.keys(MAP_STEPS) as MapName[];
export type SceneMaps = Record<MapName, Plane>;

/** The value at a pixel of the picture, which must lie inside it. A step is 1, 2 or 4, so a shift divides by it. */
export const valueAt = ({ data, width, step }: Plane, x: number, y: number): number =>
  data[((y | 0) >> (step >> 1)) * width + ((x | 0) >> (step >> 1))];
