/** Screens like those of real programs: each is `{ html, text }`, with the text in reading order. */
import * as everyday from './apps/everyday.js';
import * as tools from './apps/tools.js';

export const APPS = Object.fromEntries(Object.entries({ ...tools, ...everyday }).map(([name, make]) => [name, make()]));
