import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chooseLanguage, explain } from '../../main/protocol/messages/messages.ts';
import { markDoubts } from '../../renderer/result/doubts.ts';
import { blocksOfMarkdown } from '../../renderer/result/markdown-blocks.ts';
import { acceleratorOf } from '../../renderer/settings/accelerator.ts';

const lineWith = (text, ...doubts) => ({ text, doubtful: doubts.map((doubt) => ({ text: doubt })) });
const shown = (pieces) => pieces.map(({ text, doubt }) => (doubt ? `[${text}]` : text)).join('');

test('a doubtful word is marked in its own line, and not inside a longer one', () => {
  expect(shown(markDoubts('port 10\n100 or 10', [lineWith('port 10'), lineWith('100 or 10', '10')]))).toBe(
    'port 10\n100 or [10]',
  );
});

test('marking never changes the text', () => {
  const words = fc.string({ unit: fc.constantFrom('a', 'b', '1', ' ', '\n', '字'), maxLength: 8 });
  fc.assert(
    fc.property(fc.array(fc.tuple(words, words)), (pairs) => {
      const text = pairs.map(([line]) => line).join('\n');
      expect(
        markDoubts(
          text,
          pairs.map((pair) => lineWith(...pair)),
        )
          .map((piece) => piece.text)
          .join(''),
      ).toBe(text);
    }),
    { seed: 1 },
  );
});

test('a Markdown table becomes cells that keep their marks, and other lines with bars stay lines', () => {
  const text = '| not a table |\n\n|a|b\\|c|\n|---|--:|\n|1O||\nafter';
  const blocks = blocksOfMarkdown(markDoubts(text, [lineWith('1O', '1O')]));
  expect(
    blocks.map(({ line, rows }) =>
      line ? shown(line) : rows.map((cells) => cells.map(({ pieces }) => shown(pieces))),
    ),
  ).toEqual([
    '| not a table |',
    '',
    [
      ['a', 'b|c'],
      ['[1O]', ''],
    ],
    'after',
  ]);
});

test.for([
  [{ code: 'Digit9', key: '(', ctrlKey: true, shiftKey: true }, 'linux', 'CommandOrControl+Shift+9'],
  [{ code: 'KeyQ', key: 'a', altKey: true }, 'win32', 'Alt+A'],
  [{ code: 'KeyO', key: 'ø', metaKey: true, altKey: true }, 'darwin', 'CommandOrControl+Alt+O'],
  [{ code: 'F7', key: 'F7' }, 'linux', 'F7'],
  [{ code: 'KeyA', key: 'A', shiftKey: true }, 'linux', undefined],
  [{ code: 'ControlLeft', key: 'Control', ctrlKey: true }, 'linux', undefined],
])('the recorder takes %o on %s for %s', ([press, platform, accelerator]) => {
  expect(acceleratorOf(press, platform)).toBe(accelerator);
});

test("a failure is told in the system's language, with advice that fits the app", () => {
  const locked = { code: 'password_required', message: 'The PDF needs a password.', fix: 'Give it with --password.' };
  expect(explain(locked, chooseLanguage('auto', 'zh-Hans-CN'))).toMatchObject({
    message: '这个 PDF 需要密码。',
    detail: locked.message,
  });
  expect(explain(locked, chooseLanguage('auto', 'de')).fix).toBe('Enter it in the window.');
  expect(explain({ ...locked, code: 'constructor' }, 'zh-CN')).toEqual({ message: locked.message, fix: locked.fix });
});
