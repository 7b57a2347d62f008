import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openNotebook } from '../../main/documents/notebook.ts';
import { textImage } from '../support/pictures.js';
import { read } from './analysis.js';

const picture = (await textImage('Accuracy 0.93', { size: 28 })).toString('base64');
const notebook = (...cells) =>
  JSON.stringify({ cells, metadata: { language_info: { name: 'python' } }, nbformat: 4 }, null, 1);
const code = (source, ...outputs) => ({ cell_type: 'code', source, outputs });
const shown = (data) => ({ output_type: 'display_data', data });
const readCells = (...cells) => read(Buffer.from(notebook(...cells)));

test('cells are text, and an image output is read in its place', async () => {
  const answer = await readCells(
    { cell_type: 'markdown', source: ['# 训练\n', 'First run'] },
    code(['plot()\n', 'print(1)'], shown({ 'image/png': picture, 'text/plain': '<Figure>' }), {
      output_type: 'stream',
      text: ['1\n'],
    }),
  );
  expect(answer).toMatchObject({ status: 'done', notices: [], pages: [{ method: 'notebook' }] });
  expect(answer.text.split('\n\n')).toEqual([
    '## Cell 1 (markdown)',
    '# 训练\nFirst run',
    '## Cell 2 (code)',
    '```python\nplot()\nprint(1)\n```',
    '[Image in cell 2, read by OCR:]',
    'Accuracy 0.93',
    '[End of image]',
    'Output:\n```\n1\n```',
  ]);
});

test('no base64 is left from attachments, inline images, HTML or other outputs', async () => {
  const { text } = await readCells(
    { cell_type: 'markdown', source: '![](attachment:a.png)', attachments: { 'a.png': { 'image/png': picture } } },
    { cell_type: 'markdown', source: `![](data:image/png;base64,${picture}) after` },
    code(
      'html()',
      shown({
        'text/html': `<img src="data:image/png;base64,${picture.replace(/.{76}/g, '$&\n')}">`,
        'text/plain': '<HTML>',
      }),
    ),
    code('pdf()', shown({ 'application/pdf': picture, 'text/plain': '<Figure>' })),
  );
  expect(text.match(/Accuracy 0\.93/g)).toHaveLength(3);
  expect(text).toContain('[Output of type application/pdf: not read]');
  expect(text).not.toMatch(/[\w+/]{40}/);
});

test('errors and progress bars read as a terminal shows them', async () => {
  const { text } = await readCells(
    code(
      '1/0',
      { output_type: 'stream', text: '10%\r50%\r100%\r\n' },
      {
        output_type: 'error',
        ename: 'ZeroDivisionError',
        evalue: 'by zero',
        traceback: ['\x1b[0;31mZeroDivisionError\x1b[0m: by zero'],
      },
    ),
  );
  expect(text).toContain('Output:\n```\n100%\n```\n\nOutput:\n```\nZeroDivisionError: by zero\n```');
});

test('a damaged image makes the answer partial and names its cell', async () => {
  const answer = await readCells(code('plot()', shown({ 'image/png': picture.slice(0, 200) })), code('kept()'));
  expect(answer).toMatchObject({ status: 'partial', error: { message: expect.stringContaining('cell 1') } });
  expect(answer.text).toContain('kept()');
});

test('a BOM and CRLF change nothing', async () => {
  const clean = notebook(code('print("你好")'));
  expect((await read(Buffer.from(`\ufeff${clean.replaceAll('\n', '\r\n')}`))).text).toBe(
    (await read(Buffer.from(clean))).text,
  );
});

test('any JSON in the place of a cell opens or gets a clear error', () => {
  const cell = fc.oneof(
    fc.jsonValue(),
    fc.jsonValue().map((data) => code('x', shown({ 'text/plain': data, 'image/png': data }))),
  );
  const outcomeOf = (value) => {
    try {
      return openNotebook(Buffer.from(notebook(value))).format;
    } catch (error) {
      return error.code;
    }
  };
  fc.assert(
    fc.property(cell, (value) => ['notebook', 'corrupt_notebook'].includes(outcomeOf(value))),
    { seed: 4, numRuns: 200 },
  );
});
