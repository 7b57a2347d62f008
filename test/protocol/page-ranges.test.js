import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SightbridgeError } from '../../main/protocol/errors.ts';
import { choosePages, formatPages } from '../../main/protocol/page-ranges.ts';

const SEEDED = { seed: 2, numRuns: 400 };

test.each(['1-3,7', ' 7, 1 - 3 ,', '１－３，７', '1–3、7', '1~3 7', '1至3;7', '1..3,2,7-'])(
  '%j means pages 1, 2, 3 and 7',
  (text) => {
    expect(choosePages(text, 7)).toEqual([1, 2, 3, 7]);
  },
);

test.each([
  ['0', /no page 0/],
  ['3-1', /backwards/],
  ['a', /"a" is not a page/],
  ['1.5', /not a page/],
  [',', /empty/],
  ['2-999999999', /has 7 pages/],
  ['8-', /Page 8 is out of range/],
])('%j is refused with its cause', (text, cause) => expect(() => choosePages(text, 7)).toThrow(cause));

test('any set of pages survives being written and read', () => {
  const pageSets = fc
    .uniqueArray(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 40 })
    .map((pages) => pages.sort((a, b) => a - b));
  fc.assert(
    fc.property(pageSets, (pages) => void expect(choosePages(formatPages(pages), 60)).toEqual(pages)),
    SEEDED,
  );
});

test('any text gives ascending pages within the document, or an explained error', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'0123459-, ~x，') }), (text) => {
      try {
        const pages = choosePages(text, 50);
        return pages.length > 0 && pages.every((page, index) => page <= 50 && page > (pages[index - 1] ?? 0));
      } catch (error) {
        return error instanceof SightbridgeError;
      }
    }),
    SEEDED,
  );
});
