import { useLayoutEffect, useState } from 'preact/hooks';
import { events } from './api.ts';
import { useShell } from './shell.ts';

/** Something from the history, fetched again whenever the history or an input changes. Undefined until it first comes. */
export function useStored<Value>(fetch: () => Promise<Value>, inputs: unknown[]): { value: Value } | undefined {
  const { report } = useShell();
  const [stored, setStored] = useState<{ value: Value }>();
  useLayoutEffect(() => {
    let isCurrent = true;
    const load = (): void => report(fetch().then((value) => isCurrent && setStored({ value })));
    const unsubscribe = events.history(load);
    load();
    return () => {
      isCurrent = false;
      unsubscribe();
    };
  }, inputs);
  return stored;
}
