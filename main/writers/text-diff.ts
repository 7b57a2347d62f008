/** Two texts as a unified diff. */
import { structuredPatch } from 'diff';

const CONTEXT_LINES = 2;
const MOST_CHANGED_LINES = 4000;

/** Panes and tables shift as their contents change, which alone is no difference. Indentation is one. */
function comparable(text: string): string {
  return text
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => `${line.trimEnd().replace(/(?<=\S) {3,}/g, '  ')}\n`)
    .join('');
}

/** Undefined where there are too many to find in good time. */
export function diffLines(before: string, after: string): string[] | undefined {
  const options = { context: CONTEXT_LINES, maxEditLength: MOST_CHANGED_LINES };
  return structuredPatch('', '', comparable(before), comparable(after), '', '', options)?.hunks.flatMap(
    ({ oldStart, newStart, lines }) => [`@@ -${oldStart} +${newStart} @@`, ...lines],
  );
}
