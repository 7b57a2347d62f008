import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SightbridgeError } from '../../main/protocol/errors.ts';
import { formatRequest, parseRequest } from '../../main/protocol/request-text.ts';
import { DEPTHS, PRIORITIES } from '../../main/protocol/request.ts';

const SEEDED = { seed: 1, numRuns: 400 };
const request = (...lines) => ['[ANALYSIS_REQUEST]', ...lines].join('\n');

describe('a request typed by hand', () => {
  test('gives every field', () => {
    expect(
      parseRequest(
        request(
          'file: /home/me/q2.png',
          'image_type: chart        # auto, screenshot',
          'depth: extract',
          'focus: 提取所有数值和日期',
          'context: the Q2 report',
          'output_format: table',
          'pages: 1-3,7',
          'region: 1, 2, 30, 40',
          'force_ocr: yes',
          'no_cache: false',
        ),
      ),
    ).toEqual({
      file: '/home/me/q2.png',
      imageType: 'chart',
      depth: 'extract',
      focus: '提取所有数值和日期',
      context: 'the Q2 report',
      outputFormat: 'table',
      pages: '1-3,7',
      region: { x: 1, y: 2, width: 30, height: 40 },
      forceOcr: true,
      noCache: false,
    });
  });

  test.each([
    ['CRLF and blank lines', '\r\n[ANALYSIS_REQUEST]\r\n\r\nfile: /图 片.png\r\ndepth: ocr\r\n'],
    ['any letter case', '[analysis_request]\nFILE: /图 片.png\nDepth: OCR'],
    ['full-width punctuation', '【ANALYSIS_REQUEST】\nfile：/图 片.png\ndepth　：　ｏｃｒ'],
    ['comments', '# mine\n[ANALYSIS_REQUEST] # header\n# file: /other\nfile: /图 片.png # this one\ndepth: ocr #'],
    ['quotes', request('file: “/图 片.png”', "depth: 'ocr'  # quoted")],
    ['indentation and a code fence', '```\n  [ANALYSIS_REQUEST]\n  file: /图 片.png\n\tdepth: ocr\n```'],
    ['empty fields', request('file: /图 片.png', 'focus:', 'pages:   # all', 'depth: ocr')],
  ])('reads the same with %s', (_, text) => {
    expect(parseRequest(text)).toEqual({ file: '/图 片.png', depth: 'ocr' });
  });

  test.each([
    ['focus: issue #12', { focus: 'issue #12' }],
    ['focus: #fff or C#', { focus: '#fff or C#' }],
    ['focus: "a # b"', { focus: 'a # b' }],
    ['focus: "a" or "b"', { focus: '"a" or "b"' }],
    ["focus: 'a' or 'b'", { focus: "'a' or 'b'" }],
    ['context: 时间：12:30', { context: '时间：12:30' }],
    ['name: "C:\\new\\table.png"', { name: 'C:\\new\\table.png' }],
    ['context: |\n  one\n\n    depth: two\ndepth: ocr', { context: 'one\n\n  depth: two', depth: 'ocr' }],
  ])('keeps the text of %j', (line, fields) => {
    expect(parseRequest(request('file: /a', line))).toEqual({ file: '/a', ...fields });
  });

  test.each([
    [request('file: /a', 'depth: deep'), /^Line 3: "deep" is not one of ocr, extract/],
    [request('', 'dept: ocr'), /^Line 3: "dept" is not a field/],
    [request('file /a'), /^Line 2: .*"field: value"/],
    [request('file: /a', 'file: /b'), /^Line 3: "file" is given twice/],
    [request('file: /a', 'pages: 3-1'), /^Line 3: The range 3-1 runs backwards/],
    ['file: /a', /^Line 1: A request starts with/],
    [request('depth: ocr'), /no "file" line/],
    [request('kind: ask'), /no "text" line/],
  ])('names what is wrong with %j', (text, message) => {
    expect(() => parseRequest(text)).toThrow(message);
  });
});

describe('the request parser', () => {
  const pieces = fc.constantFrom(
    '\n',
    ' ',
    '  ',
    '#',
    '# ',
    '"',
    "'",
    '`',
    '|',
    ':',
    '：',
    'file: /etc/x',
    'depth',
    '图',
    '```',
    '\u2028',
    '\t',
  );
  const awkward = fc
    .array(fc.oneof(pieces, fc.string({ maxLength: 4 })), { maxLength: 12 })
    .map((parts) => parts.join(''));
  const value = awkward.map((text) => text.trim()).filter(Boolean);

  test('reads back what was written, so no value can add or change a field', () => {
    const fields = fc.record(
      {
        file: value,
        name: value,
        focus: value,
        text: value,
        depth: fc.constantFrom(...DEPTHS),
        priority: fc.constantFrom(...PRIORITIES),
        noCache: fc.boolean(),
      },
      { requiredKeys: ['file'] },
    );
    fc.assert(
      fc.property(fields, (written) => void expect(parseRequest(formatRequest(written))).toEqual(written)),
      SEEDED,
    );
  });

  test('answers any text with fields or an explained error', () => {
    fc.assert(
      fc.property(awkward, (text) => {
        try {
          return Boolean(parseRequest(request(text)).file);
        } catch (error) {
          return error instanceof SightbridgeError && error.fix.length > 0;
        }
      }),
      SEEDED,
    );
  });
});
