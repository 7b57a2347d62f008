/** Picks words of the shown text, by the arrow keys or from what the pointer has selected. */
import type { Excerpt } from '../../main/page/transcript.ts';

const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' });

/** The first word or sign from an offset on, or back from it. */
export function wordFrom(text: string, offset: number, direction: 1 | -1): Excerpt | undefined {
  let at = offset;
  while (at >= 0 && at < text.length && /[\s|]/.test(text[at])) at += direction;
  const word = WORDS.segment(text).containing(at);
  return word && { start: word.index, end: word.index + word.segment.length };
}

/** Undefined for a key that does not move it. Up and down scroll the text until a word has been picked. */
export function cursorAfterKey(text: string, cursor: Excerpt | undefined, press: KeyboardEvent): Excerpt | undefined {
  const { key, shiftKey } = press;
  if (!cursor) return key === 'ArrowRight' || key === 'ArrowLeft' ? wordFrom(text, 0, 1) : undefined;
  const lineStart = (offset: number): number => text.lastIndexOf('\n', offset) + 1;
  const moves: Record<string, (() => Excerpt | undefined) | undefined> = {
    ArrowRight: () => wordFrom(text, cursor.end, 1),
    ArrowLeft: () => wordFrom(text, cursor.start - 1, -1),
    ArrowDown: () => wordFrom(text, text.indexOf('\n', cursor.end), 1),
    ArrowUp: () => wordFrom(text, lineStart(wordFrom(text, lineStart(cursor.start) - 1, -1)?.start ?? 0), 1),
  };
  const next = moves[key] && (moves[key]() ?? cursor);
  return next && shiftKey ? { start: Math.min(cursor.start, next.start), end: Math.max(cursor.end, next.end) } : next;
}

/** Each line and cell says where it starts. */
function offsetOf(node: Node, offset: number): number | undefined {
  const holder = (node instanceof Element ? node : node.parentElement)?.closest<HTMLElement>('[data-start]');
  if (!holder) return undefined;
  const before = new Range();
  before.setStart(holder, 0);
  before.setEnd(node, offset);
  return Number(holder.dataset.start) + before.toString().length;
}

export function selectedExcerpt(text: string): Excerpt | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const start = offsetOf(range.startContainer, range.startOffset);
  if (start === undefined) return undefined;
  const end = offsetOf(range.endContainer, range.endOffset) ?? text.length;
  return { start: start + Math.max(0, text.slice(start, end).search(/\S/)), end };
}

/** As far as its first line or cell goes, since words are corrected a line at a time. */
export function inOneLine(text: string, { start, end }: Excerpt): Excerpt | undefined {
  const { length } = text
    .slice(start, end)
    .split(/[\n\t]/, 1)[0]
    .trimEnd();
  return length > 0 ? { start, end: start + length } : undefined;
}
