/** Going back to an earlier answer: its lines, and the rest of its text. */
import type { Box } from '../../page/box.ts';
import { SightbridgeError } from '../../protocol/errors.ts';
import type { PageResult } from '../../protocol/page-result.ts';
import { plainForms } from '../../protocol/plain-forms.ts';
import type { Result } from '../../protocol/result.ts';

/** Around a line, in line heights. */
const CONTEXT_MARGIN = 1;

const squeezed = (text: string): string => plainForms(text).toLowerCase().replace(/\s/g, '');

function withMargin({ x, y, width, height }: Box): Box {
  const margin = height * CONTEXT_MARGIN;
  const [left, top] = [x, y].map((edge) => Math.max(0, Math.floor(edge - margin)));
  return { x: left, y: top, width: Math.ceil(x + width + margin - left), height: Math.ceil(y + height + margin - top) };
}

/** The surroundings of the first line that holds the words. */
export function placeOf(words: string, result: Result, pageNumber?: number): { page: number; region: Box } {
  for (const page of result.pages.filter(({ number }) => number === (pageNumber ?? number))) {
    const line = page.lines?.find(({ text }) => squeezed(text).includes(squeezed(words)));
    if (line) return { page: page.number, region: withMargin(line.box) };
  }
  const fix = 'Quote words from one line of it, or give a region. `result` with `positions` lists the lines.';
  throw new SightbridgeError(
    'text_not_found',
    `No line of the result ${result.id} holds ${JSON.stringify(words)}.`,
    fix,
  );
}

function positionsOf({ number, width, height, lines = [] }: PageResult): string {
  const size = width ? `, ${width} x ${height} pixels` : '';
  const rows = lines.map(
    ({ box, text }) => `${[box.x, box.y, box.width, box.height].map(Math.round).join(',')} ${text}`,
  );
  return [`Page ${number}${size}. Each line as x,y,width,height and its text:`, ...rows].join('\n');
}

export function requestedPartOf(
  result: Result,
  { positions, offset = 0 }: { positions?: boolean; offset?: number },
): Result {
  const text = positions ? result.pages.map(positionsOf).join('\n\n') : result.text;
  if (offset > 0 && offset >= text.length) {
    throw new SightbridgeError('bad_request', `The text has only ${text.length} characters.`, 'Give a smaller offset.');
  }
  return { ...result, text: text.slice(offset) };
}
