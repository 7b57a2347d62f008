/** Adds and removes our table in Codex's config.toml as text, so the user's comments and order stay as they are. */
import { isDeepStrictEqual } from 'node:util';
import { parse, stringify } from 'smol-toml';
import { messageOf } from '../../protocol/errors.ts';
import { OUR_NAME } from './installer.ts';
import { type ServerEntry, type SettingsFormat, uneditable, unreadableAt } from './settings-format.ts';

const OUR_HEADER = new RegExp(String.raw`^\s*\[\s*["']?mcp_servers["']?\s*\.\s*["']?${OUR_NAME}["']?\s*[.\]]`);
const ANY_HEADER = /^\s*\[/;
const NO_CONTENT = /^\s*(#|$)/;

/** Our server's entry, and everything else. */
function divide(text: string): { ours?: ServerEntry; theirs: object } {
  try {
    const { mcp_servers, ...rest } = parse(text.trimStart(), { integersAsBigInt: 'asNeeded' });
    const { [OUR_NAME]: ours, ...servers } = (mcp_servers ?? {}) as Record<string, ServerEntry>;
    return { ours, theirs: { rest, servers } };
  } catch (error) {
    // The parser's further lines quote the file, which may hold keys.
    throw unreadableAt((error as { line?: number }).line, messageOf(error).split('\n')[0]);
  }
}

/** Refuses an edit that did not do just what was meant, as happens where the servers are an inline table. */
function checked(before: string, after: string, wantsOurs: boolean): string {
  const { theirs } = divide(before);
  try {
    const edited = divide(after);
    if (Boolean(edited.ours) === wantsOurs && isDeepStrictEqual(edited.theirs, theirs)) return after;
  } catch {
    // Reported below: the fault is in the edit, not in the user's file.
  }
  throw uneditable('Write each server as a [mcp_servers.NAME] table');
}

export function withoutOurServer(text: string): string {
  const lines = text.split(/(?<=\n)/);
  for (let start; (start = lines.findIndex((line) => OUR_HEADER.test(line))) >= 0;) {
    const next = lines.findIndex((line, index) => index > start && ANY_HEADER.test(line));
    let end = next < 0 ? lines.length : next;
    while (NO_CONTENT.test(lines[end - 1])) end--;
    lines.splice(start, end - start);
    // Take back the line break that `withOurServer` put before the table.
    if (start > 0 && (start === lines.length || !lines[start - 1].trim()))
      lines[start - 1] = lines[start - 1].replace(/\r?\n$/, '');
  }
  return checked(text, lines.join(''), false);
}

export function withOurServer(text: string, start: ServerEntry, defaults?: ServerEntry): string {
  const rest = withoutOurServer(text);
  const table = `${rest && '\n'}[mcp_servers.${OUR_NAME}]\n${stringify({ ...start, ...defaults }).trim()}\n`;
  return checked(text, rest + (text.includes('\r\n') ? table.replaceAll('\n', '\r\n') : table), true);
}

export const codexSettings: SettingsFormat = {
  ourServer: (text) => divide(text).ours,
  withOurServer,
  withoutOurServer,
};
