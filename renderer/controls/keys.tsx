import type { VNode } from 'preact';
import type { HotkeyName } from '../../main/protocol/hotkey-rules.ts';
import { COMMAND_TO_BIND, hotkeyKeys } from '../../main/protocol/hotkey-text.ts';
import { useShell } from '../shell.ts';

/** A hotkey, as key caps. */
export function HotkeyCaps({ name = 'hotkey' }: { name?: HotkeyName }): VNode {
  const { settings, platform } = useShell().state;
  return (
    <span class="keys">
      {hotkeyKeys(settings[name], platform).map((key) => (
        <kbd key={key}>{key}</kbd>
      ))}
    </span>
  );
}

export function CommandToBind({ command = COMMAND_TO_BIND }: { command?: string }): VNode | null {
  const { state, words } = useShell();
  if (!state.hotkeyMayBeIgnored || state.hotkeyProblem) return null;
  return (
    <p class="hint command-to-bind">
      {words.settings.bindInstead} <code>{command}</code>
    </p>
  );
}
