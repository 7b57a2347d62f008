import { useLayoutEffect, useState } from 'preact/hooks';
import { events } from './api.ts';
import { useShell } from './shell.ts';

/** An answer of the app, fetched again whenever an input changes. Undefined until it first comes. */
export function useFetched<Value>(fetch: () => Promise<Value>, inputs: unknown[]): { value: Value } | undefined {
  const { report } = useShell();
  const [fetched, setFetched] = useState<{ value: Value }>();
  useLayoutEffect(() => {
    let isCurrent = true;
    report(fetch().then((value) => isCurrent && setFetched({ value })));
    return () => void (isCurrent = false);
  }, inputs);
  return fetched;
}

/** Something from the history, which is also fetched again whenever that changes. */
export function useStored<Value>(fetch: () => Promise<Value>, inputs: unknown[]): { value: Value } | undefined {
  const [changes, setChanges] = useState(0);
  useLayoutEffect(() => events.history(() => setChanges((count) => count + 1)), []);
  return useFetched(fetch, [changes, ...inputs]);
}
