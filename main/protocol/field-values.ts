/** Reads the values of a request's fields, wherever they were typed: a file, a flag or a tool call. */
import type { Box } from '../page/box.ts';
import { SightbridgeError } from './errors.ts';
import { plainForms } from './plain-forms.ts';

function badValue(text: string, expected: string): SightbridgeError {
  return new SightbridgeError('bad_request', `"${text}" is not ${expected}.`, `Write ${expected}.`);
}

function folded(text: string): string {
  return plainForms(text).trim().toLowerCase();
}

export function parseChoice<Value extends string>(text: string, values: readonly Value[]): Value {
  const choice = values.find((value) => value.toLowerCase() === folded(text).replace(/[\s_]/g, '-'));
  if (!choice) throw badValue(text, `one of ${values.join(', ')}`);
  return choice;
}

export function parseSwitch(text: string): boolean {
  if (['true', 'yes', 'on', '1', '是'].includes(folded(text))) return true;
  if (['false', 'no', 'off', '0', '否'].includes(folded(text))) return false;
  throw badValue(text, 'true or false');
}

export function parseCount(text: string): number {
  if (!/^0*[1-9]\d{0,8}$/.test(folded(text))) throw badValue(text, 'a whole number above 0');
  return Number(folded(text));
}

export function formatRegion({ x, y, width, height }: Box): string {
  return `${x},${y},${width},${height}`;
}

export function parseRegion(text: string): Box {
  const parts = folded(text).split(/[\s,]+/);
  const [x, y, width, height] = parts.map(Number);
  if (parts.length !== 4 || !parts.every((part) => /^\d{1,9}$/.test(part)) || width === 0 || height === 0) {
    throw badValue(text, 'a region as x,y,width,height in pixels');
  }
  return { x, y, width, height };
}
