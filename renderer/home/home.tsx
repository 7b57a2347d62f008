import type { VNode } from 'preact';
import type { ReadOptions } from '../../main/protocol/ipc.ts';
import { Icon } from '../controls/icon.tsx';
import { HotkeyCaps } from '../controls/keys.tsx';
import { Segmented } from '../controls/segmented.tsx';
import { useShell } from '../shell.ts';

interface Props {
  options: ReadOptions;
  onOptions(options: ReadOptions): void;
  onOpen(): void;
  onPaste(): void;
}

export function Home({ options, onOptions, onOpen, onPaste }: Props): VNode {
  const {
    words: { home: words, depths, depthHints, capture },
    state,
  } = useShell();
  const field = (name: 'focus' | 'pages', example: string): VNode => (
    <label class="field">
      {words[name]}
      <input
        placeholder={example}
        value={options[name] ?? ''}
        onInput={(event) => onOptions({ ...options, [name]: event.currentTarget.value })}
      />
    </label>
  );
  return (
    <div class="centred">
      <div class="home">
        <section class="drop-zone">
          <span class="emblem">
            <Icon name="drop" />
          </span>
          <h1>{words.title}</h1>
          <p class="quiet">{words.kinds}</p>
          <div class="buttons">
            <button class="button primary" onClick={onOpen}>
              {words.open}
            </button>
            <button class="button" onClick={onPaste}>
              {words.paste}
            </button>
          </div>
        </section>
        <div class="options">
          <div class="field wide">
            {words.depth}
            <Segmented
              label={words.depth}
              choices={depths}
              value={options.depth}
              onChange={(depth) => onOptions({ ...options, depth })}
            />
            <span class="hint">{depthHints[options.depth]}</span>
          </div>
          {field('focus', words.focusExample)}
          {field('pages', words.pagesExample)}
        </div>
        {!state.hotkeyProblem && (
          <p class="hotkey-line quiet">
            {words.hotkeyBefore} <HotkeyCaps />
          </p>
        )}
        {!state.captureHotkeyProblem && (
          <p class="hotkey-line quiet">
            {capture.homeHint} <HotkeyCaps name="captureHotkey" />
          </p>
        )}
      </div>
    </div>
  );
}
