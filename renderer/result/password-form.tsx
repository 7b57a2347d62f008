import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from '../controls/icon.tsx';
import { useShell } from '../shell.ts';
import type { Unlocking } from './use-unlocking.ts';

export function PasswordForm({ wasWrong, onSubmit }: { wasWrong: boolean; onSubmit(password: string): void }): VNode {
  const words = useShell().words.result;
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // Someone who is moving through the history by keyboard keeps their place.
    if (!document.activeElement?.matches('.entry')) input.current?.focus();
  }, []);

  function submit(event: Event): void {
    event.preventDefault();
    onSubmit(input.current?.value ?? '');
  }

  return (
    <div class="centred">
      <form class="card" onSubmit={submit}>
        <span class="emblem">
          <Icon name="lock" />
        </span>
        <h2>{words.locked}</h2>
        {wasWrong && (
          <p class="failed" role="alert">
            {words.wrongPassword}
          </p>
        )}
        <input
          ref={input}
          type="password"
          required
          autocomplete="off"
          aria-label={words.password}
          placeholder={words.password}
        />
        <button class="button primary">{words.unlock}</button>
        <p class="hint">{words.passwordHint}</p>
      </form>
    </div>
  );
}

/** Over a result that was read with a password, in an earlier visit. */
export function PasswordDialog({ unlocking: { question, dismiss } }: { unlocking: Unlocking }): VNode {
  const { words } = useShell();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="unlock" aria-label={words.result.locked} onClose={dismiss}>
      {question && <PasswordForm wasWrong={question.wasWrong} onSubmit={question.answer} />}
      <button class="button plain" onClick={() => dialog.current?.close()}>
        {words.common.cancel}
      </button>
    </dialog>
  );
}
