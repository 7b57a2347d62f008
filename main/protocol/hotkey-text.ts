/** For desktops that do not let an app register a global hotkey. */
export const COMMAND_TO_BIND = 'sightbridge look --clipboard --copy';
export const CAPTURE_COMMAND = 'sightbridge capture';

const MAC_KEYS: Record<string, string> = {
  commandorcontrol: '⌘',
  cmdorctrl: '⌘',
  command: '⌘',
  cmd: '⌘',
  super: '⌘',
  meta: '⌘',
  control: '⌃',
  ctrl: '⌃',
  alt: '⌥',
  option: '⌥',
  shift: '⇧',
};
const OTHER_KEYS: Record<string, string> = { commandorcontrol: 'Ctrl', cmdorctrl: 'Ctrl', control: 'Ctrl' };

/** The keys of an Electron accelerator, as they are printed on this platform's keyboards. */
export function hotkeyKeys(accelerator: string, platform: string): string[] {
  const names = platform === 'darwin' ? MAC_KEYS : { ...OTHER_KEYS, super: platform === 'win32' ? 'Win' : 'Super' };
  return accelerator.split('+').map((key) => names[key.trim().toLowerCase()] ?? key.trim());
}

export function hotkeyText(accelerator: string, platform: string): string {
  return hotkeyKeys(accelerator, platform).join(platform === 'darwin' ? '' : '+');
}
