/** The answer of depth `summary`: what the source is, what matters in it, and its most telling lines. */
import type { OutputFormat } from '../protocol/request.ts';

export interface Summary {
  kind: string;
  /** Sentences on what is not in the characters. */
  points: string[];
  quotes: { text: string; page: number }[];
}

export function writeSummary(
  { kind, points, quotes }: Summary,
  format: OutputFormat,
  pages: number,
  paged: boolean,
): string {
  if (format === 'json') return JSON.stringify({ kind, ...(points.length > 0 && { points }), quotes }, null, 2);
  const opening = [`${kind}${pages > 1 ? `, on ${pages} pages` : ''}.`, ...points].join(' ');
  if (quotes.length === 0) return opening;
  const quoted = quotes.map(({ text, page }) => `> ${text}${paged ? ` [page ${page}]` : ''}`);
  return [`${opening} Its most telling ${quotes.length === 1 ? 'line' : 'lines'}, quoted:`, ...quoted].join('\n');
}
