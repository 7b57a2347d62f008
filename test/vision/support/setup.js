import { afterAll, beforeAll, expect } from 'vitest';
import { TestHome } from '../../support/home.js';
import { textImage } from '../../support/pictures.js';

export const KEY = 'sk-made-up-7c1f09e2b4';
export const INVOICE = ['Invoice 48213 from Harbour Freight', 'Total due 1,284.50 before March'];
export const HONEST = 'An invoice from Harbour Freight, number 48213, for 1,284.50.';
export const INVENTED =
  'A golden retriever lies on a sunny beach beside a striped umbrella, while children build sandcastles.';

let serial = 0;

export async function succeed(home, ...args) {
  const outcome = await home.cli(args);
  expect(outcome.code, outcome.stderr).toBe(0);
  return outcome.stdout;
}

/** Adds the engine under a new name, and gives that. */
export async function addEngine(home, { flags }, ...more) {
  const name = `eye${++serial}`;
  await succeed(home, 'engine', 'add', name, ...flags, ...more);
  return name;
}

export const writeInvoice = async (home) => home.write('invoice.png', await textImage(INVOICE));

/** One bridge for all the tests of a file, with `KEY` in the variable MOCK_KEY. */
export function sharedHome(variables = {}) {
  const home = new TestHome();
  Object.assign(home.env, { MOCK_KEY: KEY, ...variables });
  beforeAll(() => writeInvoice(home));
  afterAll(() => home.dispose());
  return home;
}

export const summarise = (home, engine, ...flags) =>
  home.look('invoice.png', '--depth', 'summary', '--engine', engine, ...flags);
export const codesOf = (result) => result.notices.map((notice) => notice.code);

/** The model's words are gone, and the built-in reading stands in, with the cause. */
export function expectStandIn(result, code) {
  expect(result).toMatchObject({ status: 'partial', engine: 'builtin', error: { code } });
  expect(result.text).toContain('48213');
  expect(codesOf(result)).toContain('builtin_instead');
}
