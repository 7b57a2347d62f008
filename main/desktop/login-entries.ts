/** The files by which a desktop starts a command at login. */
import { escapeMarkup } from '../protocol/fence.ts';
import { APP_ID } from '../protocol/install.ts';

/** A desktop entry unescapes its Exec line twice: once as a string, then as a quoted argument. */
function quoteForExec(argument: string): string {
  const quoted = `"${argument.replace(/["`$\\]/g, '\\$&')}"`;
  return quoted.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%');
}

/** For Linux. `words` are the arguments of `env`: variables, then the command. */
export function autostartEntry(words: string[]): string {
  return `[Desktop Entry]\nType=Application\nName=Sightbridge\nExec=env ${words.map(quoteForExec).join(' ')}\n`;
}

/** The same for macOS. */
export function launchAgent(words: string[]): string {
  const strings = ['/usr/bin/env', ...words].map((word) => `<string>${escapeMarkup(word)}</string>`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
  <dict>
    <key>Label</key><string>${APP_ID}</string>
    <key>ProgramArguments</key><array>${strings.join('')}</array>
    <key>RunAtLoad</key><true/>
    <key>ProcessType</key><string>Interactive</string>
  </dict>
</plist>
`;
}
