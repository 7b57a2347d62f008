/** Settings in JSON, which may have comments, trailing commas and a byte order mark. */
import {
  findNodeAtLocation,
  type Node,
  parse,
  type ParseError,
  type ParseOptions,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { OUR_NAME } from './installer.ts';
import { withMember, withoutMember, withoutRoot, withRoot } from './json-edit.ts';
import { type ServerEntry, type SettingsFormat, uneditable, unreadableAt } from './settings-format.ts';

const BYTE_ORDER_MARK = '\ufeff';

/** What a client's own parser takes. */
const JSON_DIALECTS = {
  plain: { disallowComments: true },
  commented: {},
  lenient: { allowTrailingComma: true },
} satisfies Record<string, ParseOptions>;

const withoutMark = (text: string): string => (text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text);
const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

function firstError(text: string, options: ParseOptions): ParseError | undefined {
  const errors: ParseError[] = [];
  parse(text, errors, { ...options, allowEmptyContent: true });
  return errors[0];
}

function treeOf(text: string): Node | undefined {
  const fault = firstError(text, JSON_DIALECTS.lenient);
  if (!fault) return parseTree(text, [], JSON_DIALECTS.lenient);
  const cause = printParseErrorCode(fault.error).replace(/\B[A-Z]/g, ' $&');
  throw unreadableAt(lineAt(text, fault.offset), cause.toLowerCase());
}

const isBare = (text: string, { offset, length }: Node): boolean =>
  /^\{\s*\}$/.test(text.slice(offset, offset + length));

/** `key` names the object at the top of the file that lists the servers. */
export function jsonSettings(key: string, dialect: keyof typeof JSON_DIALECTS): SettingsFormat {
  /** The root, the list of servers and our entry, as far as they exist. */
  function levelsOf(text: string): Node[] {
    const root = treeOf(text);
    const levels = [[], [key], [key, OUR_NAME]].flatMap((path) => (root && findNodeAtLocation(root, path)) ?? []);
    // Of two members with one name, we would edit the first and the client would read the last.
    const isRepeated = (level: Node, name: string): boolean =>
      (level.children ?? []).filter((member) => member.children?.[0].value === name).length > 1;
    if (levels.some((level, depth) => level.type !== 'object' || isRepeated(level, [key, OUR_NAME][depth])))
      throw uneditable(`Make the file one object, with one object "${key}" that has each server once`);
    return levels;
  }

  const entryIn = (text: string): ServerEntry | undefined => levelsOf(text)[2] && parse(text)[key][OUR_NAME];

  function added(text: string, entry: ServerEntry): string {
    const [root, servers, ours] = levelsOf(text);
    if (ours) return added(withoutMember(text, ours), entry);
    if (servers) return withMember(text, servers, OUR_NAME, entry);
    return root ? withMember(text, root, key, { [OUR_NAME]: entry }) : added(withRoot(text), entry);
  }

  /** Takes away the innermost level, and then those that we added, while nothing else has been put in them. */
  function removed(text: string, addedLevels: number): string {
    const level = levelsOf(text).at(-1) as Node;
    if (!level.parent) return withoutRoot(text, level);
    const rest = withoutMember(text, level);
    return addedLevels > 0 && isBare(rest, levelsOf(rest).at(-1) as Node) ? removed(rest, addedLevels - 1) : rest;
  }

  const keepingMark = (text: string, edit: (bare: string) => string): string =>
    (text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '') + edit(withoutMark(text));

  return {
    ourServer: (text) => entryIn(withoutMark(text)),
    withOurServer: (text, start, defaults) =>
      keepingMark(text, (bare) => {
        const earlier = entryIn(bare);
        // What the user has set in an entry that starts a program, such as which tools need no approval, still holds.
        return added(bare, { ...defaults, ...(earlier?.command ? earlier : {}), ...start });
      }),
    withoutOurServer: (text, addedLevels = 0) =>
      keepingMark(text, (bare) => (entryIn(bare) ? removed(bare, addedLevels) : bare)),
    missingLevels: (text) => Math.max(0, 2 - levelsOf(withoutMark(text)).length),
    clientRefusal(text) {
      const fault = firstError(withoutMark(text), JSON_DIALECTS[dialect]);
      const unwanted = dialect === 'plain' ? 'a comment or a trailing comma' : 'a trailing comma';
      return fault && `there is ${unwanted} at or just before line ${lineAt(text, fault.offset)}`;
    },
  };
}
