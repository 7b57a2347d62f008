import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extract } from '../../main/analysis/offline/extract.ts';
import { rolesOf } from '../../main/analysis/offline/line-roles.ts';
import { textLinesOf } from '../../main/analysis/offline/text-lines.ts';
import { valuesIn } from '../../main/analysis/offline/values.ts';
import { NOWHERE, tableElement, textElement } from '../support/page-model.js';

describe('the role of each line', () => {
  test.for(
    Object.entries({
      'Java': [
        ['error', 'Exception in thread "main" java.lang.NullPointerException: name is null'],
        ['frame', '    at com.acme.Billing.charge(Billing.java:88)'],
        ['error', 'Caused by: java.io.IOException: Broken pipe'],
        ['frame', '    ... 12 more'],
      ],
      'Go': [
        ['error', 'panic: runtime error: index out of range [5] with length 3'],
        ['frame', 'goroutine 1 [running]:'],
        ['frame', 'main.pick(...)'],
        ['frame', '    /home/dev/app/main.go:14 +0x1d'],
        ['error', './main.go:9:2: undefined: fmt.Printn'],
        ['error', '--- FAIL: TestPick (0.00s)'],
      ],
      'Rust': [
        ['error', 'error[E0382]: borrow of moved value: `name`'],
        ['frame', ' --> src/main.rs:5:20'],
        ['warning', 'warning: unused variable: `x`'],
        ['error', "thread 'main' panicked at src/main.rs:2:5:"],
        ['error', 'attempt to divide by zero'],
      ],
      'C and C#': [
        ['error', "main.c:7:12: error: expected ';' before 'return'"],
        ['error', "Program.cs(12,9): error CS0103: The name 'total' does not exist"],
        ['error', 'System.InvalidOperationException: Sequence contains no elements'],
        ['frame', '   at Shop.Cart.First() in C:\\src\\Cart.cs:line 42'],
      ],
      'a shell': [
        ['command', 'dev@box:~/app$ git push'],
        ['error', ' ! [rejected]        main -> main (fetch first)'],
        ['error', 'fatal: not a git repository'],
        ['error', 'CONFLICT (content): Merge conflict in src/app.ts'],
        ['error', 'zsh: command not found: pnpm'],
        ['error', 'curl: (7) Failed to connect to localhost port 8080'],
        ['error', 'Error response from daemon: pull access denied for shop'],
        ['error', "ModuleNotFoundError: No module named 'yaml'"],
        ['error', "Module not found: Can't resolve './Header'"],
        ['plain', 'Build finished with 0 errors'],
      ],
      'a log': [
        ['log', '2026-03-15 09:30:01 INFO retry after failure succeeded'],
        ['warning', '2026-03-15 09:30:02 WARN pool is nearly full'],
        ['error', '2026-03-15 09:30:03 ERROR 数据库连接超时'],
        ['error', 'GET https://example.com/api/cart 500 (Internal Server Error)'],
      ],
      'source code': [
        ['code', 'throw new TypeError(`bad range: ${range}`);'],
        ['code', '} catch (error) {'],
        ['code', 'console.error("Error: cannot open", path);'],
        ['code', 'except KeyError:'],
      ],
    }),
  )('in %s', ([, lines]) => {
    expect(rolesOf(lines.map(([, line]) => line)).map((role, index) => [role, lines[index][1]])).toEqual(lines);
  });
});

test.for([
  ['See https://example.com/a?b=1&c=2.', [['url', 'https://example.com/a?b=1&c=2']]],
  ['Cloned from example.com/acme/shop.git', [['url', 'example.com/acme/shop.git']]],
  ['Open C:\\Program Files\\Acme\\app.exe now', [['path', 'C:\\Program Files\\Acme\\app.exe']]],
  [
    '请查看 ~/文档/报告.pdf 和 src/a.ts:3:14',
    [
      ['path', '~/文档/报告.pdf'],
      ['path', 'src/a.ts:3:14'],
    ],
  ],
  [
    'Due 15 March 2026, or 2026-04-01T09:30:00Z',
    [
      ['date', '15 March 2026'],
      ['date', '2026-04-01T09:30:00Z'],
    ],
  ],
  [
    '签订于二〇二六年三月十五日，截止 2026 年 4 月 1 日 18:00',
    [
      ['date', '二〇二六年三月十五日'],
      ['date', '2026 年 4 月 1 日 18:00'],
    ],
  ],
  [
    '价税合计 壹万贰仟元整 ¥12,000.00',
    [
      ['amount', '壹万贰仟元整'],
      ['amount', '¥12,000.00'],
    ],
  ],
  [
    'Refund -€1.284,50 or 3.5万元',
    [
      ['amount', '-€1.284,50'],
      ['amount', '3.5万元'],
    ],
  ],
  [
    'node v20.19.2 on 192.0.2.7:8080 took 41 ms',
    [
      ['identifier', 'v20.19.2'],
      ['identifier', '192.0.2.7:8080'],
      ['number', '41 ms'],
    ],
  ],
  [
    'Either and/or, 24/7 is fine',
    [
      ['number', '24'],
      ['number', '7'],
    ],
  ],
])('the values in %s', ([line, values]) => {
  expect(valuesIn(line).map(({ kind, text }) => [kind, text])).toEqual(values);
});

test('a value has a label only where the words before it name it, and otherwise its neighbours', () => {
  expect(valuesIn('Subtotal $40.00')).toMatchObject([{ label: 'Subtotal' }]);
  expect(valuesIn('Of these, 3 tests failed in 4.2 s')).toEqual([
    { kind: 'number', text: '3', context: '3 tests failed in' },
    { kind: 'number', text: '4.2 s', context: 'tests failed in 4.2 s' },
  ]);
});

test('every value and its context is a piece of its line', () => {
  const pieces = fc.constantFrom(...'1|28|,|.|:|/|-| |  |年|元|$|%|ms|a|Id|_|\\|@|.ts|http://|(|)|金额|='.split('|'));
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 30 }), (parts) => {
      const line = parts.join('');
      return valuesIn(line).every(({ text, context = text }) => line.includes(context) && context.includes(text));
    }),
    { seed: 5, numRuns: 500 },
  );
});

describe('labels and values that only the layout ties together', () => {
  const [table, stack] = [tableElement, textElement];
  const extracted = (...elements) =>
    extract(textLinesOf([{ number: 1, method: 'ocr', elements }]), { outputFormat: 'list' }, false).text;

  test.for([
    ['totals', [table(['Tax (20%)', '$107.00'], ['Total', '$642.00'])], ['Tax (20%): $107.00', 'Total: $642.00']],
    [
      'an order',
      [table(['订单编号', '2026031500098812'], ['收货人', '王小明'])],
      ['订单编号: 2026031500098812', '收货人: 王小明'],
    ],
    [
      'a form',
      [table(['Name: Ana', 'Terms: Net 30'], ['City: Leeds', ''])],
      ['Name: Ana', 'City: Leeds', 'Terms: Net 30'],
    ],
    ['a dashboard', [stack('Open tickets\n7'), stack('3.2%\nChurn')], ['Open tickets: 7', 'Churn: 3.2%']],
  ])('in %s', ([, elements, fields]) => {
    expect(extracted(...elements)).toBe(['Labelled values:', ...fields].join('\n- '));
  });

  test('are not the rows of a table with a header', () => {
    for (const header of ['Sales', '2026'])
      expect(extracted(table(['Region', header], ['North', '120']))).toMatch(/^Tables:/);
  });
});

test('a very long line of a notebook is cut between values', () => {
  const amounts = Array.from({ length: 400 }, (_, index) => `$${index + 1},284.50`);
  const text = `${amounts.join(', ')} ${'QUJD'.repeat(50_000)} https://example.com/end`;
  const lines = textLinesOf([{ number: 1, method: 'notebook', elements: [textElement(text, NOWHERE)] }]);
  expect(lines.flatMap((line) => valuesIn(line.text)).map((value) => value.text)).toEqual([
    ...amounts,
    'https://example.com/end',
  ]);
});
