/** Runs analysis in this process, with stores in memory. */
import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { analyse } from '../../main/analysis/analyse.ts';
import { withDefaults } from '../../main/protocol/request.ts';
import { DEFAULT_SETTINGS } from '../../main/protocol/settings.ts';

export function memoryStore() {
  const entries = new Map();
  return {
    entries,
    get: async (key) => (entries.has(key) ? JSON.parse(entries.get(key)) : undefined),
    set: async (key, value) => void entries.set(key, JSON.stringify(value)),
  };
}

export function read(bytes, { password, ...fields } = {}, context = {}) {
  const { signal = new AbortController().signal } = context;
  return analyse(
    withDefaults(fields, 'ocr'),
    { name: 'file', bytes, password },
    {
      settings: DEFAULT_SETTINGS,
      signal,
      pause: () => setImmediate(undefined, { signal }),
      cache: memoryStore(),
      checkpoints: memoryStore(),
      sightTests: memoryStore(),
      turn: (_step, work) => work(),
      onProgress() {},
      keyFor: async () => undefined,
      ...context,
    },
  );
}

export const codesOf = (answer) => answer.notices.map((notice) => notice.code);
export const methodsOf = (answer) => answer.pages.map((page) => page.method);
export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
