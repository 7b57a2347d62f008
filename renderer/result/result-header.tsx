import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Result } from '../../main/protocol/result.ts';
import { BUILTIN_ENGINE, type Settings } from '../../main/protocol/settings.ts';
import { call } from '../api.ts';
import { Icon, IconButton } from '../controls/icon.tsx';
import { fullTime } from '../dates.ts';
import { useShell } from '../shell.ts';

function DeleteButton({ id }: { id: string }): VNode {
  const { words, report, navigate } = useShell();
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <IconButton icon="trash" label={words.result.delete} onClick={() => dialog.current?.showModal()} />
      <dialog ref={dialog} aria-labelledby="delete-question">
        <h2 id="delete-question">{words.result.deleteQuestion}</h2>
        <div class="buttons">
          <button class="button" onClick={() => dialog.current?.close()}>{words.common.cancel}</button>
          <button class="button danger" onClick={() => report(call('deleteResult', id).then(() => navigate({ name: 'home' })))}>
            {words.result.delete}
          </button>
        </div>
      </dialog>
    </>
  );
}

export function ResultHeader({ result }: { result: Result }): VNode {
  const { state, words, report } = useShell();
  const { id, name, engine, model, leftMachine, focus, text } = result;
  const copy = (format: Settings['clipboardFormat']): void => report(call('copyResult', { id, format }), words.common.copied);
  return (
    <header class="result-header">
      <div class="result-title">
        <h1 title={name}>{name}</h1>
        <p class="facts">
          <span class={leftMachine ? 'remote' : 'local'}>
            <Icon name={leftMachine ? 'cloud' : 'shield'} />{leftMachine ? words.result.left : words.result.stayed}
          </span>
          <span title={model}>{engine === BUILTIN_ENGINE ? words.common.builtIn : engine}</span>
          <time dateTime={result.finishedAt}>{fullTime(result.finishedAt, state.language)}</time>
          {focus && <span>{words.home.focus}: {focus}</span>}
        </p>
      </div>
      <div class="buttons">
        {text && <button class="button primary" onClick={() => copy('agent')}><Icon name="copy" />{words.result.copyForAgent}</button>}
        {text && <button class="button" onClick={() => copy('plain')}>{words.result.copyPlain}</button>}
        <DeleteButton id={id} />
      </div>
    </header>
  );
}
