import type { VNode } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { flatten } from '../../main/page/tree.ts';
import { toFailure } from '../../main/protocol/errors.ts';
import type { Result } from '../../main/protocol/result.ts';
import { SAVE_FORMATS, type SaveFormat } from '../../main/protocol/save-formats.ts';
import { call } from '../api.ts';
import { IconButton } from '../controls/icon.tsx';
import { useShell } from '../shell.ts';
import { PASSWORD_CODES, PasswordForm } from './password-form.tsx';

/** A result of release 0.1.0 does not say whether it has tables. */
function isPossible(format: SaveFormat, { pages, source }: Result): boolean {
  const mayHaveTables = pages.some(
    ({ elements }) => !elements || flatten(elements).some(({ kind }) => kind === 'table'),
  );
  if (format === 'csv' || format === 'xlsx') return source !== undefined && mayHaveTables;
  return format !== 'pdf' || (source !== undefined && pages.some(({ width }) => width));
}

export function SaveButton({ result }: { result: Result }): VNode {
  const { words, report } = useShell();
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const [saving, setSaving] = useState<SaveFormat>();
  const [locked, setLocked] = useState<{ format: SaveFormat; wasWrong: boolean }>();

  async function save(format: SaveFormat, password?: string): Promise<void> {
    setLocked(undefined);
    setSaving(format);
    const asked = call('saveResult', { id: result.id, format, password });
    const outcome = await asked.catch(toFailure);
    setSaving(undefined);
    if (typeof outcome === 'object' && PASSWORD_CODES.includes(outcome.code))
      return setLocked({ format, wasWrong: password !== undefined });
    if (outcome === false) return;
    dialog.current?.close();
    report(asked, words.save.saved);
  }

  return (
    <>
      <IconButton icon="drop" label={words.save.save} onClick={() => dialog.current?.showModal()} />
      <dialog ref={dialog} class="save" aria-labelledby={heading} onClose={() => setLocked(undefined)}>
        <h2 id={heading}>{words.save.saveAs}</h2>
        {locked ? (
          <PasswordForm wasWrong={locked.wasWrong} onSubmit={(password) => void save(locked.format, password)} />
        ) : (
          <div class="save-formats">
            {SAVE_FORMATS.filter((format) => isPossible(format, result)).map((format) => (
              <button key={format} class="button" disabled={saving !== undefined} onClick={() => void save(format)}>
                {words.save.formats[format]}
                <span class="hint">{saving === format ? words.save.saving : `.${format}`}</span>
              </button>
            ))}
          </div>
        )}
        <div class="buttons">
          <button class="button" onClick={() => dialog.current?.close()}>
            {words.save.close}
          </button>
        </div>
      </dialog>
    </>
  );
}
