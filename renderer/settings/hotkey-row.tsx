import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { call } from '../api.ts';
import { HotkeyCaps } from '../controls/keys.tsx';
import { useShell } from '../shell.ts';
import { acceleratorOf } from './accelerator.ts';
import { Row } from './rows.tsx';

export function HotkeyRow(): VNode {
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
    const hotkey = acceleratorOf(event, state.platform);
    if (hotkey) change({ hotkey });
    if (hotkey || event.key === 'Escape') setRecording(false);
  }

  return (
    <Row title={words.hotkey} hint={isRecording ? words.recordingHint : words.hotkeyHint}>
      {!isRecording && <HotkeyCaps />}
      <button
        class={isRecording ? 'button recording' : 'button'}
        onClick={() => setRecording(true)}
        onBlur={() => setRecording(false)}
        onKeyDown={record}
      >
        {isRecording ? words.recording : words.change}
      </button>
    </Row>
  );
}
