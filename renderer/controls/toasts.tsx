import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Failure } from '../../main/protocol/errors.ts';
import { useShell } from '../shell.ts';
import { Icon, IconButton } from './icon.tsx';
import { Problem } from './problem.tsx';

const CONFIRMATION_MS = 1800;

/** A confirmation fades; a failure stays until it is dismissed. */
type Toast = { confirmation: string } | { failure: Failure };

const keyOf = (toast: Toast): string => JSON.stringify(toast);

export function useToasts(): { toasts: Toast[]; addToast(toast: Toast): void; removeToast(toast: Toast): void } {
  const [toasts, setToasts] = useState<Toast[]>([]);
  const removeToast = (toast: Toast): void => setToasts((shown) => shown.filter((other) => other !== toast));
  const addToast = (toast: Toast): void => {
    setToasts((shown) => [...shown.filter((other) => keyOf(other) !== keyOf(toast)), toast]);
    if ('confirmation' in toast) setTimeout(() => removeToast(toast), CONFIRMATION_MS);
  };
  return { toasts, addToast, removeToast };
}

export function Toasts({ toasts, onDismiss }: { toasts: Toast[]; onDismiss(toast: Toast): void }): VNode {
  const { words } = useShell();
  return (
    <div class="toasts" role="status">
      {toasts.map((toast) =>
        'confirmation' in toast ? (
          <p key={keyOf(toast)} class="confirmation">
            <Icon name="check" />
            {toast.confirmation}
          </p>
        ) : (
          <Problem key={keyOf(toast)} failure={toast.failure}>
            <IconButton icon="close" label={words.common.dismiss} onClick={() => onDismiss(toast)} />
          </Problem>
        ),
      )}
    </div>
  );
}
