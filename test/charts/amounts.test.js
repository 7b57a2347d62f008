import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAmount } from '../../main/perception/charts/amounts.ts';

test.for([
  ['−1,200', -1200, ''],
  ['-$3.5M', -3_500_000, '$'],
  ['(450)', -450, ''],
  ['1.2亿元', 120_000_000, '元'],
  ['４０％', 40, '%'],
  ['1.234,5 €', 1234.5, '€'],
  ['0,5', 0.5, ''],
  ['250 MB', 250, 'MB'],
  ['2e3', 2000, ''],
])('%s is a number', ([text, value, unit]) => {
  expect(parseAmount(text)).toMatchObject({ value, unit });
});

test.for(['3月', '2024Q', '14:30', '1.2.3', '1,23,4', '007', '10²', 'Q1', ''])('%j is not', (text) => {
  expect(parseAmount(text)).toBeUndefined();
});

test('any number comes back from the way it is usually printed', () => {
  const cents = fc.integer({ min: -1e9, max: 1e9 });
  fc.assert(
    fc.property(cents, (whole) => parseAmount((whole / 100).toLocaleString('en')).value === whole / 100),
    { seed: 15 },
  );
});
