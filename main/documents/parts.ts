/** Builds the elements of a file whose text has no fixed places: a notebook, a Word document or slides. */
import type { Element, Text } from '../page/elements.ts';
import { type Line, type LineWord, spreadWords } from '../page/text.ts';
import type { EmbeddedImage, Part } from './document.ts';

export const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };

/** A stretch of a paragraph in one style. It may hold line breaks. */
export interface TextRun {
  text: string;
  struck?: boolean;
}

export const isImage = (part: Part): part is EmbeddedImage => part.kind === 'image';
export const isElement = (part: Part): part is Element => part.kind !== 'image';

/** Each line exactly as it is, with any spaces at its ends. */
export const verbatimLines = (whole: string): Line[] =>
  whole.split('\n').map((text) => ({ text, box: NOWHERE, confidence: 1 }));

/** Our own words about what follows. */
export const frame = (text: string): Text => ({
  kind: 'text',
  part: 'frame',
  box: NOWHERE,
  lines: verbatimLines(text),
});

function wordsOfRuns(runs: TextRun[], start: number): LineWord[] {
  let end = start;
  return runs.flatMap(({ text, struck }) => {
    end += text.length;
    return spreadWords({ text, box: NOWHERE, confidence: 1 }).map((word) => ({
      ...word,
      at: end - text.length + word.at,
      ...(struck && { struck }),
    }));
  });
}

function lineOfRuns(runs: TextRun[]): Line {
  const whole = runs.map(({ text }) => text).join('');
  const indent = whole.length - whole.trimStart().length;
  const line: Line = { text: whole.trim(), box: NOWHERE, confidence: 1 };
  if (indent > 0) line.indent = indent;
  if (runs.some(({ struck }) => struck)) line.words = wordsOfRuns(runs, -indent);
  return line;
}

/** Without empty lines. */
export function linesOfRuns(runs: TextRun[]): Line[] {
  const rows: TextRun[][] = [[]];
  for (const run of runs) {
    for (const [index, text] of run.text.split('\n').entries()) {
      if (index > 0) rows.push([]);
      rows[rows.length - 1].push({ ...run, text });
    }
  }
  return rows.map(lineOfRuns).filter(({ text }) => text);
}
