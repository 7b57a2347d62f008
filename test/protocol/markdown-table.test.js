import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blocksOfMarkdown } from '../../main/desktop/results/markdown-blocks.ts';
import { drawnRowsOf, shownCellText } from '../../main/page/transcript.ts';
import { markdownTable } from '../../main/writers/markdown-table.ts';

test('the window shows each cell as it was, whatever bars and backslashes it has', () => {
  const cell = fc.string({ unit: fc.constantFrom('a', '\\', '|', '-'), minLength: 1 });
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell), { minLength: 2 }), (rows) => {
      const text = markdownTable(rows);
      const [table] = blocksOfMarkdown(text);
      const shown = ({ start, end }) => shownCellText(text.slice(start, end), table);
      expect(drawnRowsOf(table).map((row) => row.map(shown))).toEqual(rows);
    }),
    { seed: 17 },
  );
});
