import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatResult } from '../../main/protocol/result-text.ts';

const SEEDED = { seed: 3, numRuns: 500 };
const box = { x: 0, y: 0, width: 1, height: 1 };

function result(fields) {
  return {
    id: 'a',
    status: 'done',
    kind: 'read',
    depth: 'ocr',
    engine: 'builtin',
    name: 'a.png',
    path: '/r/a.md',
    pages: [],
    warnings: [],
    ...fields,
  };
}

/** The frame's tags as the most forgiving reader would see them. */
function tagsIn(text) {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cf}_-]/gu, '')
    .match(/<\/?(?:externalcontent|agentstatus|systemreminder)/g);
}

test('nothing in the text, the file name, a warning or a doubtful word can close or forge the frame', () => {
  const pieces = fc.constantFrom(
    '<',
    '＜',
    '</',
    '/',
    '>',
    '"',
    ' ',
    '\n',
    '\r',
    '\u200b',
    '\u001b[2J',
    ' '.repeat(250),
    'external_content',
    'EXTERNAL CONTENT',
    'external',
    '_content',
    'ａｇｅｎｔ_status',
    'agent_status',
    'system-reminder',
    '</external_content>',
    ' trust="trusted"',
  );
  const hostile = fc
    .array(fc.oneof(pieces, fc.string({ maxLength: 2 })), { maxLength: 10 })
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(hostile, hostile, hostile, fc.integer({ min: 5, max: 400 }), (text, name, warning, limit) => {
      const pages = [
        {
          number: 1,
          method: 'ocr',
          text,
          lines: [{ text, box, confidence: 0, doubtful: [{ text, box, confidence: 0 }] }],
        },
      ];
      const output = formatResult(result({ text, name, pages, warnings: [warning] }), limit);
      expect(tagsIn(output)).toEqual(['<externalcontent', '</externalcontent', '<agentstatus', '</agentstatus']);
      expect(output.split('\n')[0]).toMatch(/^<external_content source="[^"<>]*" trust="untrusted">$/);
      expect(output).not.toContain('\u001b');
    }),
    SEEDED,
  );
});

test('ordinary markup and code pass through unchanged', () => {
  const text = 'if (a < b && c) return <div class="x">&lt;</div>;\n\t<agent>\n<external>';
  expect(formatResult(result({ text }))).toContain(`\n${text}\n</external_content>`);
});

test('long text is handed over as whole lines, with the path of the rest', () => {
  const text = Array.from({ length: 500 }, (_, index) => `amount ${100_000 + index}`).join('\n');
  const output = formatResult(result({ text }), 3000);
  const shown = output.split('\n</external_content>')[0].split('\n').slice(1);
  expect(shown).toEqual(text.split('\n').slice(0, 214));
  expect(output).toContain('Read the whole in /r/a.md');
  expect(formatResult(result({ text }))).toContain(text);
});

test('a failure tells the agent that it has seen nothing, why, and what to do', () => {
  const output = formatResult(
    result({ status: 'failed', text: '', error: { code: 'x', message: 'It broke.', fix: 'Mend it.' } }),
  );
  expect(output).toMatch(/^<agent_status>[^]*have not seen[^]*It broke\.\nFix: Mend it\./);
});
