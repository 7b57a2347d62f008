import type { VNode } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { useShell } from '../shell.ts';

interface Props {
  question: string;
  /** The label of the button that says yes. */
  action: string;
  onConfirm(): void;
  /** Draws the button that asks. */
  children(ask: () => void): VNode;
}

/** For what cannot be undone. */
export function Confirmed({ question, action, onConfirm, children }: Props): VNode {
  const { common } = useShell().words;
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();

  function confirm(): void {
    dialog.current?.close();
    onConfirm();
  }

  return (
    <>
      {children(() => dialog.current?.showModal())}
      <dialog ref={dialog} aria-labelledby={heading}>
        <h2 id={heading}>{question}</h2>
        <div class="buttons">
          <button class="button" onClick={() => dialog.current?.close()}>
            {common.cancel}
          </button>
          <button class="button danger" onClick={confirm}>
            {action}
          </button>
        </div>
      </dialog>
    </>
  );
}
