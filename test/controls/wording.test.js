import { expect, it } from 'vitest';
import { controlFindings, describeControl } from '../../main/writers/controls.ts';
import { NOWHERE } from '../support/page-model.js';

const control = (role, label, rest) => ({ kind: 'control', box: NOWHERE, role, label, states: [], ...rest });
const FORM = [
  control('tab', 'Backup', { states: ['selected'] }),
  control('textbox', 'Folder', { value: '', placeholder: 'Choose a name' }),
  control('button', 'Remove', { states: ['disabled'] }),
  control('textbox', 'Port', { value: '70000', states: ['invalid'] }),
  control('switch', 'Notify'),
  control('button', 'Connect'),
];

it('puts errors, disabled controls and placeholders in the status block, in that order', () => {
  const { status, points } = controlFindings(FORM, { quote: (text) => `"${text}"` });
  expect(status).toEqual([
    'Text box "Port" is set to "70000", in error.',
    'Button "Remove" is disabled.',
    'Text box "Folder" is empty ("Choose a name" is its placeholder).',
  ]);
  expect(points).toEqual([...status, 'Tab "Backup" is selected.', 'Switch "Notify" is off.']);
});

it('lets no word from the picture into a sentence but through the quoting', () => {
  const { points } = controlFindings(FORM, { quote: () => '…' });
  expect(points.join(' ')).not.toMatch(/Backup|Folder|Choose|Remove|Port|70000|Notify/);
});

it('names a state that is unsure as such', () => {
  expect(describeControl(control('checkbox', '', { states: ['checked'], unsure: ['disabled'] }))).toEqual({
    name: 'Check box with no label',
    about: 'ticked, perhaps disabled',
  });
});
