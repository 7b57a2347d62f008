type KeyPress = Pick<KeyboardEvent, 'code' | 'key' | 'ctrlKey' | 'altKey' | 'shiftKey' | 'metaKey'>;

const NAMED_KEYS: Record<string, string | undefined> = {
  Space: 'Space',
  Enter: 'Enter',
  Insert: 'Insert',
  Delete: 'Delete',
  Home: 'Home',
  End: 'End',
  PageUp: 'PageUp',
  PageDown: 'PageDown',
  PrintScreen: 'PrintScreen',
  Backquote: '`',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
  Backslash: '\\',
  Semicolon: ';',
  Quote: "'",
  Comma: ',',
  Period: '.',
  Slash: '/',
};
const FUNCTION_KEY = /^F\d+$/;

function keyName({ code, key }: KeyPress): string | undefined {
  // A letter goes by the layout. Other keys go by their place, since Shift turns 9 into a bracket.
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  if (FUNCTION_KEY.test(code)) return code;
  if (/^Numpad\d$/.test(code)) return `num${code.at(-1)}`;
  return /^(?:Key|Digit|Arrow)(.+)$/.exec(code)?.[1] ?? NAMED_KEYS[code];
}

/** Electron's name for a combination; undefined for one that is incomplete, or would swallow ordinary typing. */
export function acceleratorOf(press: KeyPress, platform: string): string | undefined {
  const key = keyName(press);
  const isMac = platform === 'darwin';
  if (!key || !(press.ctrlKey || press.altKey || press.metaKey || FUNCTION_KEY.test(key))) return undefined;
  return [
    (isMac ? press.metaKey : press.ctrlKey) && 'CommandOrControl',
    isMac ? press.ctrlKey && 'Control' : press.metaKey && 'Super',
    press.altKey && 'Alt',
    press.shiftKey && 'Shift',
    key,
  ]
    .filter(Boolean)
    .join('+');
}
