import type { VNode } from 'preact';
import { COMMAND_TO_BIND, hotkeyKeys } from '../../main/protocol/hotkey-text.ts';
import { useShell } from '../shell.ts';

/** The hotkey, as key caps. */
export function HotkeyCaps(): VNode {
  const { settings, platform } = useShell().state;
  return (
    <span class="keys">
      {hotkeyKeys(settings.hotkey, platform).map((key) => (
        <kbd key={key}>{key}</kbd>
      ))}
    </span>
  );
}

export function CommandToBind(): VNode | null {
  const { state, words } = useShell();
  if (!state.hotkeyMayBeIgnored || state.hotkeyProblem) return null;
  return (
    <p class="hint command-to-bind">
      {words.settings.bindInstead} <code>{COMMAND_TO_BIND}</code>
    </p>
  );
}
