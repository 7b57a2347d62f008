import type { RefObject } from 'preact';
import { useState } from 'preact/hooks';
import { needsPassword, toFailure } from '../../main/protocol/errors.ts';
import { useShell } from '../shell.ts';

/** The password of the entry that is open. It is in the page's memory alone. */
export type KnownPassword = RefObject<{ entry: string; password?: string } | undefined>;

export interface Unlocking {
  /** Runs something that may need the source's password, and asks for that where it is not known. */
  run(action: (password?: string) => Promise<unknown>, password?: string): void;
  question?: { wasWrong: boolean; answer(password: string): void };
  dismiss(): void;
}

export function useUnlocking(entry: string, known: KnownPassword): Unlocking {
  const { report } = useShell();
  const [question, setQuestion] = useState<Unlocking['question']>();
  if (known.current?.entry !== entry) known.current = { entry };

  const run: Unlocking['run'] = (action, password = known.current?.password) => {
    const attempt = action(password).then(
      () => {
        if (known.current?.entry === entry) known.current.password = password;
        setQuestion(undefined);
      },
      (error: unknown) => {
        const isLocked = needsPassword(toFailure(error));
        setQuestion(isLocked ? { wasWrong: password !== undefined, answer: (typed) => run(action, typed) } : undefined);
        if (!isLocked) throw error;
      },
    );
    report(attempt);
  };
  return { run, question, dismiss: () => setQuestion(undefined) };
}
