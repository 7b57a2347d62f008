import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { AppState, Route } from '../main/protocol/ipc-state.ts';
import type { CallInput, Started } from '../main/protocol/ipc.ts';
import type { Messages } from '../main/protocol/messages/messages.ts';

/** What every part of the window can see and do. */
export interface Shell {
  state: AppState;
  words: Messages;
  view: Route;
  navigate(view: Route): void;
  /** Shows the failure of a call if it fails, and else the confirmation. */
  report(action: Promise<unknown>, confirmation?: string): void;
  change(changes: CallInput<'changeSettings'>): void;
  /** Shows the first of the requests that a call starts. */
  follow(starting: Promise<Started>): void;
}

export const ShellContext = createContext<Shell | undefined>(undefined);

export function useShell(): Shell {
  const shell = useContext(ShellContext);
  if (!shell) throw new Error('This component is outside the app.');
  return shell;
}
