import type { Code } from '../page/elements.ts';
import { writeAsShown } from './lines.ts';

/** Between fences that are longer than any run of backticks in it. */
export function fenced(text: string, language: string = ''): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** The input or output of a notebook's cell. */
export function writeCellPart({ part, language, lines }: Code): string {
  return (part === 'output' ? 'Output:\n' : '') + fenced(writeAsShown(lines).text, language);
}
