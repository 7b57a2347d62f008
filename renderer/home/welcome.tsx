import type { VNode } from 'preact';
import { call } from '../api.ts';
import { CommandToBind, HotkeyCaps } from '../controls/keys.tsx';
import { useShell } from '../shell.ts';

export function Welcome(): VNode {
  const {
    words: { welcome: words },
    follow,
    change,
  } = useShell();
  return (
    <div class="centred">
      <div class="welcome">
        <h1>{words.title}</h1>
        <p class="lead">{words.lead}</p>
        <ol class="steps">
          <li>
            <h2>{words.copy}</h2>
            <p class="quiet">{words.copyHint}</p>
          </li>
          <li>
            <h2>{words.press}</h2>
            <HotkeyCaps />
          </li>
          <li>
            <h2>{words.paste}</h2>
            <p class="quiet">{words.pasteHint}</p>
          </li>
        </ol>
        <p class="quiet">{words.drop}</p>
        <CommandToBind />
        <img class="sample" src="/sample.png" alt={words.sample} draggable={false} />
        <div class="buttons">
          <button class="button primary" onClick={() => follow(call('readSample'))}>
            {words.trySample}
          </button>
          <button class="button" onClick={() => change({ firstRunDone: true })}>
            {words.skip}
          </button>
        </div>
        <p class="hint">{words.tray}</p>
      </div>
    </div>
  );
}
