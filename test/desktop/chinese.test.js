import { expect, test } from 'vitest';
import { detectFormat } from '../../main/documents/format.ts';
import { serviceFailure } from '../../main/engines/service-failure.ts';
import { checkSourceFile, checkSourceSize } from '../../main/exchange/sources.ts';
import { toFailure } from '../../main/protocol/errors.ts';
import { checkHotkey } from '../../main/protocol/hotkey-rules.ts';
import { chooseLanguage, explain } from '../../main/protocol/messages/messages.ts';
import { translate } from '../../main/protocol/messages/templates.ts';
import { ZH_CN_PHRASES } from '../../main/protocol/messages/zh-cn-phrases.ts';
import { ZH_CN_SENTENCES } from '../../main/protocol/messages/zh-cn-sentences.ts';
import { choosePages } from '../../main/protocol/page-ranges.ts';
import { parseSettings } from '../../main/protocol/settings.ts';
import { animationNotice } from '../../main/reading/animation.ts';

function failureOf(action) {
  try {
    return action();
  } catch (error) {
    return toFailure(error);
  }
}

test("a failure is told in the system's language, with advice that fits the app", () => {
  const locked = { code: 'password_required', message: 'The PDF needs a password.', fix: 'Give it with --password.' };
  expect(explain(locked, chooseLanguage('auto', 'zh-Hans-CN'))).toEqual({
    message: '这个 PDF 需要密码。',
    fix: '请在窗口中输入密码。',
  });
  expect(explain(locked, chooseLanguage('auto', 'de')).fix).toBe('Enter it in the window.');
  expect(explain({ ...locked, code: 'constructor' }, 'zh-CN')).toEqual({ message: locked.message, fix: locked.fix });
});

test.for([
  ['没有第 7 页，文件共 3 页。', () => choosePages('7', 3)],
  ['页码范围 5-2 写反了。', () => choosePages('5-2', 9)],
  ['文件 "/no/such {1} $&.png" 不存在。', () => checkSourceFile('/no/such {1} $&.png')],
  ['“scan.tif”过大：有 2048 MB，上限是 1024 MB。', () => checkSourceSize('scan.tif', 2 ** 31)],
  ['不支持这种文件：网页。', () => detectFormat(Buffer.from('<html>'))],
  ['historyDays 必须是 1 到 36500 之间的整数。', () => parseSettings({ historyDays: 0 })],
  [
    'Ctrl+C 用于复制、粘贴等常用操作，设为快捷键后在所有程序中都会失效。',
    () => checkHotkey('hotkey', 'Control+C', parseSettings({}), 'linux'),
  ],
  ['已达到服务的频率上限（HTTP 429）。', () => toFailure(serviceFailure({ status: 429, body: '' }))],
  [
    '这是动图，共 40 帧，每一页是其中的一帧。文字重复的帧已略去。另有 6 帧没有识别，内容可能不同。',
    () => animationNotice(40, { passedOver: 6 }),
  ],
])('in Chinese, with its names and numbers: %s', ([message, cause]) => {
  expect(explain(failureOf(cause), 'zh-CN')).toEqual({ message, fix: expect.not.stringMatching(/[a-z]{3} [a-z]{2}/) });
});

test("each of an invoice's faults is translated", () => {
  const message =
    'The figures of the invoice disagree. It does not hold that amount + tax is the total: 113.00 against 118.00. ' +
    'It does not hold that quantity × price is the amount of item 2: 40.00 against 46.00.';
  expect(explain({ code: 'invoice_mismatch', message, fix: '' }, 'zh-CN').message).toBe(
    '发票上的数字互相不符：金额 + 税额不等于价税合计（113.00 与 118.00）；第 2 项的数量 × 单价不等于金额（40.00 与 46.00）。',
  );
});

test('a message with no template keeps its figures, in English under the Chinese', () => {
  const failure = { code: 'disk_full', message: 'Only 12 bytes are left.', fix: '' };
  expect(explain(failure, 'zh-CN')).toMatchObject({ message: '磁盘空间不足。', detail: failure.message });
});

test('no sentence is hidden by an earlier template that fits it too', () => {
  for (const [english, chinese] of Object.entries(ZH_CN_SENTENCES)) {
    const filled = (template) => template.replaceAll(/\{(\d)\*?\}/g, 'v$1');
    expect(translate(filled(english), ZH_CN_SENTENCES, ZH_CN_PHRASES)).toBe(filled(chinese));
  }
});
