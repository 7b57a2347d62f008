/** A global hotkey takes its keys from every other program, so some combinations are refused. */
import { SightbridgeError } from './errors.ts';
import { hotkeyText } from './hotkey-text.ts';
import type { Settings } from './settings.ts';

export const HOTKEY_NAMES = ['hotkey', 'captureHotkey'] as const;
export type HotkeyName = (typeof HOTKEY_NAMES)[number];

const ALIASES: Record<string, string> = {
  control: 'ctrl',
  option: 'alt',
  command: 'super',
  cmd: 'super',
  meta: 'super',
  return: 'enter',
  esc: 'escape',
};
const MOVES = 'left|right|up|down|home|end|pageup|pagedown|tab';
const EDITS = `${MOVES}|space|enter|escape|backspace|delete|insert|plus`;

/** Each pattern is for `spelled`. */
const IN_USE: [code: string, purpose: string, keys: RegExp][] = [
  ['hotkey_types', 'typing', new RegExp(`^(?:shift\\+)?(?:.|num\\w+|${EDITS})$`)],
  [
    'hotkey_edits',
    'copying, pasting or another everyday command',
    new RegExp(
      `^(?:ctrl|command)\\+(?:[^1-9]|${EDITS})$|^(?:ctrl\\+shift|command\\+shift)\\+(?:[cvzt]|${MOVES})$|^alt\\+(?:shift\\+)?(?:${MOVES})$`,
    ),
  ],
  [
    'hotkey_of_system',
    'windows, input methods or screenshots',
    /^(?:alt\+(?:f4|space)|alt\+ctrl\+delete|super\+(?:[dlv]|space|tab)|shift\+super\+s|command\+shift\+[345])$/,
  ],
];

/** One spelling for each combination: lower case, with its modifiers sorted. */
function spelled(accelerator: string, platform: string): string {
  const isMac = platform === 'darwin';
  const keys = accelerator.split('+').map((part) => {
    const key = part.trim().toLowerCase();
    if (key === 'commandorcontrol' || key === 'cmdorctrl') return isMac ? 'command' : 'ctrl';
    const usual = Object.hasOwn(ALIASES, key) ? ALIASES[key] : key;
    return isMac && usual === 'super' ? 'command' : usual;
  });
  return [...keys.slice(0, -1).sort(), keys.at(-1)].join('+');
}

/** For keys that are being chosen. Those that are stored already keep working. */
export function checkHotkey(name: HotkeyName, accelerator: string, settings: Settings, platform: string): void {
  const keys = spelled(accelerator, platform);
  const shown = hotkeyText(accelerator, platform);
  const fix = `Choose other keys, such as ${hotkeyText('CommandOrControl+Shift+7', platform)}.`;
  if (HOTKEY_NAMES.some((other) => other !== name && spelled(settings[other], platform) === keys))
    throw new SightbridgeError('hotkey_twice', `${shown} is Sightbridge’s other hotkey.`, fix);
  const [code, purpose] = IN_USE.find(([, , pattern]) => pattern.test(keys)) ?? [];
  if (code)
    throw new SightbridgeError(code, `${shown} is for ${purpose}, and would stop working in every program.`, fix);
}
