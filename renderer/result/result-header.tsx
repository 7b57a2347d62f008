import type { VNode } from 'preact';
import type { ResultView } from '../../main/protocol/result-view.ts';
import { BUILTIN_ENGINE, type Settings } from '../../main/protocol/settings.ts';
import { call } from '../api.ts';
import { Confirmed } from '../controls/confirmed.tsx';
import { Icon, IconButton } from '../controls/icon.tsx';
import { fullTime } from '../dates.ts';
import { useShell } from '../shell.ts';
import { CopyMenu } from './copy-menu.tsx';
import { EntryTitle } from './entry-title.tsx';
import { SaveButton } from './save-button.tsx';
import type { Unlocking } from './use-unlocking.ts';

interface Props {
  view: ResultView;
  unlocking: Unlocking;
  onPickWords(): void;
}

export function ResultHeader({ view, unlocking, onPickWords }: Props): VNode {
  const { state, words, report, navigate } = useShell();
  const result = view.overview;
  const { id, engine, model, leftMachine, focus, region, hasText } = result;
  const copy = (format: Settings['clipboardFormat']): void =>
    report(call('copyResult', { id, format }), words.common.copied);
  const remove = (): void => report(call('deleteSource', id).then(() => navigate({ name: 'home' })));
  return (
    <header class="result-header">
      <div class="result-title">
        <EntryTitle result={result} />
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
        {hasText && (
          <button class="button primary" onClick={() => copy('agent')}>
            <Icon name="copy" />
            {words.result.copyForAgent}
          </button>
        )}
        {hasText && (
          <span class="split-button">
            <button class="button" onClick={() => copy('plain')}>
              {words.result.copyPlain}
            </button>
            <CopyMenu view={view} onPickWords={onPickWords} />
          </span>
        )}
        {hasText && <SaveButton result={result} unlocking={unlocking} />}
        <Confirmed question={words.result.deleteQuestion} action={words.result.delete} onConfirm={remove}>
          {(ask) => <IconButton icon="trash" label={words.result.delete} onClick={ask} />}
        </Confirmed>
      </div>
    </header>
  );
}
