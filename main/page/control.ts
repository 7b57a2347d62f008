import type { Placed } from './placed.ts';

export type ControlRole = 'button' | 'checkbox' | 'radio' | 'switch' | 'textbox' | 'combobox' | 'tab';
export type ControlState = 'checked' | 'selected' | 'disabled' | 'invalid';

/** Its words are page text too, and stand in the elements of text. */
export interface Control extends Placed {
  kind: 'control';
  role: ControlRole;
  /** Empty where no text names it. */
  label: string;
  /** Of a text box or a drop-down. Empty if nothing is entered. */
  value?: string;
  /** The hint that an empty field shows. */
  placeholder?: string;
  states: ControlState[];
  /** The states that it may or may not be in. They are not among `states`. */
  unsure?: ControlState[];
}
