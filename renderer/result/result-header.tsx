import type { VNode } from 'preact';
import type { Result } from '../../main/protocol/result.ts';
import { BUILTIN_ENGINE, type Settings } from '../../main/protocol/settings.ts';
import { call } from '../api.ts';
import { Confirmed } from '../controls/confirmed.tsx';
import { Icon, IconButton } from '../controls/icon.tsx';
import { fullTime } from '../dates.ts';
import { useShell } from '../shell.ts';
import { SaveButton } from './save-button.tsx';

export function ResultHeader({ result }: { result: Result }): VNode {
  const { state, words, report, navigate } = useShell();
  const { id, name, engine, model, leftMachine, focus, region, text } = result;
  const copy = (format: Settings['clipboardFormat']): void =>
    report(call('copyResult', { id, format }), words.common.copied);
  const remove = (): void => report(call('deleteSource', id).then(() => navigate({ name: 'home' })));
  return (
    <header class="result-header">
      <div class="result-title">
        <h1 title={name}>{name}</h1>
        <p class="facts">
          <span class={leftMachine ? 'remote' : 'local'}>
            <Icon name={leftMachine ? 'cloud' : 'shield'} />
            {leftMachine ? words.result.left : words.result.stayed}
          </span>
          <span title={model}>{engine === BUILTIN_ENGINE ? words.common.builtIn : engine}</span>
          <time dateTime={result.finishedAt}>{fullTime(result.finishedAt, state.language)}</time>
          {region && (
            <span class="partial">
              <Icon name="region" />
              {words.result.onlyRegion}
            </span>
          )}
          {focus && (
            <span>
              {words.home.focus}: {focus}
            </span>
          )}
        </p>
      </div>
      <div class="buttons">
        {text && (
          <button class="button primary" onClick={() => copy('agent')}>
            <Icon name="copy" />
            {words.result.copyForAgent}
          </button>
        )}
        {text && (
          <button class="button" onClick={() => copy('plain')}>
            {words.result.copyPlain}
          </button>
        )}
        {text && <SaveButton result={result} />}
        <Confirmed question={words.result.deleteQuestion} action={words.result.delete} onConfirm={remove}>
          {(ask) => <IconButton icon="trash" label={words.result.delete} onClick={ask} />}
        </Confirmed>
      </div>
    </header>
  );
}
