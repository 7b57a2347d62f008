import type { VNode } from 'preact';
import { hotkeyKeys } from '../../main/protocol/hotkey-text.ts';
import { useShell } from '../shell.ts';

/** The hotkey, as key caps. */
export function HotkeyCaps(): VNode {
  const { settings, platform } = useShell().state;
  return <span class="keys">{hotkeyKeys(settings.hotkey, platform).map((key) => <kbd key={key}>{key}</kbd>)}</span>;
}
