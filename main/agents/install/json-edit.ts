/**
 * Adds a member to JSON with comments, and takes it out again byte for byte. The library's own `modify` lays out the
 * neighbouring lines anew, and its removal takes the comments beside a member with it.
 */
import { createScanner, type Node } from 'jsonc-parser';

const lineBreakOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');
const indentStepOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
const endOf = ({ offset, length }: Node): number => offset + length;

/** A line break, and the indentation of the line on which the node starts. */
function newLineAt(text: string, { offset }: Node): string {
  const line = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  return lineBreakOf(text) + line.slice(0, line.search(/[^ \t]|$/));
}

/** The new member comes first, so that no other needs a comma. */
export function withMember(text: string, object: Node, key: string, value: unknown): string {
  const [outer, step] = [newLineAt(text, object), indentStepOf(text)];
  const member = `\n${JSON.stringify(key)}: ${JSON.stringify(value, undefined, step)}`.replaceAll('\n', outer + step);
  const inside = object.offset + 1;
  return text.slice(0, inside) + member + (object.children?.length ? ',' : outer) + text.slice(inside);
}

function commaAfter(text: string, member: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** `value` is that of the member to remove. */
export function withoutMember(text: string, value: Node): string {
  const member = value.parent as Node;
  const object = member.parent as Node;
  const members = object.children ?? [];
  const previous = members[members.indexOf(member) - 1];
  const comma = commaAfter(text, member) ?? (previous && commaAfter(text, previous));
  const withoutComma = (from: number, to: number): string =>
    comma !== undefined && comma >= from && comma < to
      ? text.slice(from, comma) + text.slice(comma + 1, to)
      : text.slice(from, to);
  const [before, after] = [withoutComma(0, member.offset), withoutComma(endOf(member), text.length)];
  const isFirst = before.trimEnd().length === object.offset + 1;
  const outer = newLineAt(text, object);
  if (isFirst && members.length === 1 && after.startsWith(outer)) return before.trimEnd() + after.slice(outer.length);
  if (isFirst) return before.trimEnd() + after;
  // The line break before the member may be what ends a comment, so it goes only where another follows.
  return /^[ \t]*\r?\n/.test(after) ? before.trimEnd() + after.replace(/^[ \t]+/, '') : before + after;
}

/** For a text that has only blanks and comments. */
export function withRoot(text: string): string {
  return `{}${lineBreakOf(text)}${text}`;
}

export function withoutRoot(text: string, root: Node): string {
  return text.slice(0, root.offset) + text.slice(endOf(root)).replace(/^\r?\n/, '');
}
