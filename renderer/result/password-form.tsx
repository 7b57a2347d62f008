import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Icon } from '../controls/icon.tsx';
import { useShell } from '../shell.ts';

export const PASSWORD_CODES = ['password_required', 'wrong_password'];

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
