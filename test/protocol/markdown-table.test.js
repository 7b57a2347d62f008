import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markdownTable } from '../../main/writers/markdown-table.ts';
import { blocksOfMarkdown } from '../../renderer/result/markdown-blocks.ts';

test('the window shows each cell as it was, whatever bars and backslashes it has', () => {
  const cell = fc.string({ unit: fc.constantFrom('a', '\\', '|', '-'), minLength: 1 });
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell), { minLength: 2 }), (rows) => {
      const [table] = blocksOfMarkdown([{ text: markdownTable(rows) }]);
      expect(table.rows.map((row) => row.map(({ pieces: [{ text }] }) => text.trim()))).toEqual(rows);
    }),
    { seed: 17 },
  );
});
