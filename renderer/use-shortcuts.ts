import { useLayoutEffect } from 'preact/hooks';

const TYPED_INTO = 'input:not([type=radio], [type=checkbox])';

/** Runs the action for a key that is pressed with Ctrl or Command. */
export function useShortcuts(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey || event.repeat) return;
      const key = event.key.toLowerCase();
      const action = actions[key];
      if (!action || (key === 'v' && (event.target as Element).matches(TYPED_INTO))) return;
      event.preventDefault();
      action();
    }
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  });
}
