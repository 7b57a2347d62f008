/** Controls in words. */
import type { Control, ControlRole, ControlState } from '../page/control.ts';
import type { FindingContext, Findings, Quote } from './finding.ts';

const NAMES: Record<ControlRole, string> = {
  button: 'Button',
  checkbox: 'Check box',
  radio: 'Radio button',
  switch: 'Switch',
  textbox: 'Text box',
  combobox: 'Drop-down',
  tab: 'Tab',
};
/** What is said of a toggle that is checked, and of one that is not. */
const SETTINGS: Partial<Record<ControlRole, [string, string]>> = {
  checkbox: ['ticked', 'not ticked'],
  radio: ['chosen', 'not chosen'],
  switch: ['on', 'off'],
};
const STATES: Record<ControlState, string> = {
  checked: 'checked',
  selected: 'selected',
  disabled: 'disabled',
  invalid: 'in error',
};
/** With so many controls besides buttons and tabs, a picture is a form. */
const FORM_CONTROLS = 3;

const inQuotes: Quote = (text) => JSON.stringify(text);
const nameOf = ({ role, label }: Control, quote: Quote): string =>
  label ? `${NAMES[role]} ${quote(label)}` : `${NAMES[role]} with no label`;

function contentOf({ value, placeholder }: Control, quote: Quote): string[] {
  if (value === undefined) return [];
  if (value) return [`set to ${quote(value)}`];
  return [placeholder ? `empty (${quote(placeholder)} is its placeholder)` : 'empty'];
}

function stateOf(control: Control, quote: Quote): string {
  const { role, states, unsure = [] } = control;
  const setting = SETTINGS[role]?.[states.includes('checked') ? 0 : 1];
  return [
    ...(setting ? [setting] : []),
    ...contentOf(control, quote),
    ...states.filter((state) => state !== 'checked').map((state) => STATES[state]),
    ...unsure.map((state) => `perhaps ${STATES[state]}`),
  ].join(', ');
}

export function describeControl(control: Control): { name: string; about?: string } {
  return { name: nameOf(control, inQuotes), about: stateOf(control, inQuotes) || undefined };
}

export function controlFindings(controls: Control[], { quote }: FindingContext): Findings {
  const named = controls.filter(({ label, placeholder }) => label || placeholder);
  const told = (test: (control: Control) => unknown): string[] =>
    named.filter(test).map((control) => `${nameOf(control, quote)} is ${stateOf(control, quote)}.`);
  const has = (state: ControlState) => (control: Control) => control.states.includes(state);
  // Each control is told once, under the first of these that it meets. Ticks are in the characters already.
  const weighty = [has('invalid'), has('disabled'), ({ placeholder }: Control) => placeholder];
  const lesser = [has('selected'), ({ role }: Control) => role === 'switch', has('checked')];
  const tests = [...weighty, ...lesser];
  const groups = tests.map((test) => told((control) => tests.find((first) => first(control)) === test));
  const entries = controls.filter(({ role }) => role !== 'button' && role !== 'tab');
  const isForm = entries.length >= FORM_CONTROLS;
  // The plain buttons of a dialog are no key data.
  const key = controls.filter((control) => isForm || stateOf(control, inQuotes));
  return {
    status: groups.slice(0, weighty.length).flat(),
    points: groups.flat(),
    subject: isForm ? 'A form' : undefined,
    data: key.map((control) => ({
      kind: 'control',
      value: [nameOf(control, inQuotes), stateOf(control, inQuotes)].filter(Boolean).join(': '),
    })),
  };
}
