import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { HotkeyName } from '../../main/protocol/hotkey-rules.ts';
import { call } from '../api.ts';
import { HotkeyCaps } from '../controls/keys.tsx';
import { useShell } from '../shell.ts';
import { acceleratorOf } from './accelerator.ts';
import { Row } from './rows.tsx';

export function HotkeyRow({ name, title, hint }: { name: HotkeyName; title: string; hint: string }): VNode {
  const {
    state,
    words: { settings: words },
    report,
    change,
  } = useShell();
  const [isRecording, setRecording] = useState(false);
  useLayoutEffect(() => {
    if (!isRecording) return undefined;
    report(call('suspendHotkey', true));
    return () => report(call('suspendHotkey', false));
  }, [isRecording]);

  function record(event: KeyboardEvent): void {
    if (!isRecording || event.key === 'Tab') return;
    event.preventDefault();
    event.stopPropagation();
    const accelerator = acceleratorOf(event, state.platform);
    if (accelerator) change({ [name]: accelerator });
    if (accelerator || event.key === 'Escape') setRecording(false);
  }

  return (
    <div role="group" aria-label={title}>
      <Row title={title} hint={isRecording ? words.recordingHint : hint}>
        {!isRecording && <HotkeyCaps name={name} />}
        <button
          class={isRecording ? 'button recording' : 'button'}
          onClick={() => setRecording(true)}
          onBlur={() => setRecording(false)}
          onKeyDown={record}
        >
          {isRecording ? words.recording : words.change}
        </button>
      </Row>
    </div>
  );
}
