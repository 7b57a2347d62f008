import type { Line, Reading, Span } from '../../protocol/reading.ts';

/** Lays out a PDF's text layer. */
export function layOutSpans(spans: Span[], width: number, height: number): Reading {
  const rows: Span[][] = [];
  for (const span of spans.toSorted((a, b) => a.box.y - b.box.y)) {
    const row = rows.at(-1);
    if (row && span.box.y + span.box.height / 2 < row[0].box.y + row[0].box.height) row.push(span);
    else rows.push([span]);
  }
  const text = rows.map((row) => row.sort((a, b) => a.box.x - b.box.x).map((span) => span.text).join(' ')).join('\n');
  const lines = rows.flat().map((span): Line => ({ text: span.text, box: span.box, confidence: 1, doubtful: [] }));
  const box = { x: 0, y: 0, width, height };
  return { width, height, text, blocks: text ? [{ kind: 'text', box, text, lines }] : [], notices: [] };
}
