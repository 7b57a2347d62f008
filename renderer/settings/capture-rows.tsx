import type { VNode } from 'preact';
import { CAPTURE_COMMAND } from '../../main/protocol/hotkey-text.ts';
import { call } from '../api.ts';
import { CommandToBind } from '../controls/keys.tsx';
import { Problem } from '../controls/problem.tsx';
import { useShell } from '../shell.ts';
import { HotkeyRow } from './hotkey-row.tsx';

/** The hotkey of a capture, and whatever stands in its way. */
export function CaptureRows(): VNode {
  const {
    state: { captureHotkeyProblem, screenProblem },
    words: { capture: words },
    report,
  } = useShell();
  return (
    <div>
      <HotkeyRow name="captureHotkey" title={words.hotkey} hint={words.hotkeyHint} />
      {!captureHotkeyProblem && <CommandToBind command={CAPTURE_COMMAND} />}
      <div class="verdict" role="status">
        {captureHotkeyProblem && <Problem failure={captureHotkeyProblem} tone="caution" />}
        {screenProblem && (
          <Problem failure={screenProblem}>
            {screenProblem.code === 'screen_permission' && (
              <button class="button" onClick={() => report(call('openScreenPermission'))}>
                {words.openPermission}
              </button>
            )}
          </Problem>
        )}
      </div>
    </div>
  );
}
