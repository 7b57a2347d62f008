import type { VNode } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import type { Overview } from '../../main/protocol/result-view.ts';
import { SAVE_FORMATS, type SaveFormat } from '../../main/protocol/save-formats.ts';
import { call } from '../api.ts';
import { IconButton } from '../controls/icon.tsx';
import { useShell } from '../shell.ts';
import type { Unlocking } from './use-unlocking.ts';

function isPossible(format: SaveFormat, { source, mayHaveTables, hasPicture }: Overview): boolean {
  if (format === 'csv' || format === 'xlsx') return source !== undefined && mayHaveTables;
  return format !== 'pdf' || hasPicture;
}

export function SaveButton({ result, unlocking }: { result: Overview; unlocking: Unlocking }): VNode {
  const { words, report } = useShell();
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const [saving, setSaving] = useState<SaveFormat>();

  function save(format: SaveFormat): void {
    unlocking.run(async (password) => {
      setSaving(format);
      const saved = call('saveResult', { id: result.id, format, password }).finally(() => setSaving(undefined));
      // Toasts lie under an open dialog.
      const isCancelled = await saved.then(
        (isSaved) => !isSaved,
        () => false,
      );
      if (isCancelled) return;
      dialog.current?.close();
      await saved;
      report(saved, words.save.saved);
    });
  }

  return (
    <>
      <IconButton icon="drop" label={words.save.save} onClick={() => dialog.current?.showModal()} />
      <dialog ref={dialog} class="save" aria-labelledby={heading}>
        <h2 id={heading}>{words.save.saveAs}</h2>
        <div class="save-formats">
          {SAVE_FORMATS.filter((format) => isPossible(format, result)).map((format) => (
            <button key={format} class="button" disabled={saving !== undefined} onClick={() => save(format)}>
              {words.save.formats[format]}
              <span class="hint">{saving === format ? words.save.saving : `.${format}`}</span>
            </button>
          ))}
        </div>
        <div class="buttons">
          <button class="button" onClick={() => dialog.current?.close()}>
            {words.save.close}
          </button>
        </div>
      </dialog>
    </>
  );
}
