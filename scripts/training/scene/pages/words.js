/** What the pages say: messages from the system's translation catalogues, code from installed packages, and tokens. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { escaped } from '../../../../test/corpus/look.js';
import { capitalised, createTokens } from '../../../../test/corpus/tokens.js';

const CATALOGUES = ['gtk30', 'gtk30-properties', 'glib20', 'git', 'apt', 'coreutils', 'shared-mime-info', 'iso_3166-1'];
const LANGUAGES = ['zh_CN', 'zh_TW', 'ja', 'ko', 'ru', 'ar', 'de', 'fr'];
const SYMBOLS = [...'✓✔✗✘×❯➜→←↑↓•●○·①②③⑤⑩⌘⌥⇧Ω≤≥±§©®°€£¥$%#@&*+-=<>/?!~^_…—'];
/** Characters that look like icons or rules, and must stay text. */
const PLAIN_HAN = [...'一一二三十口曲日田回目中工王人入八丁卜了上下大小个之川山凹凸品门〇'];
const BUTTONS = {
  en: 'OK,OK,Cancel,Cancel,Save,Apply,Close,Next >,< Back,Yes,No,Help,Browse...,Submit,Delete,Edit,Add,Sign in,Reset',
  zh: '确定,取消,保存,应用(A),关闭,下一步(N) >,是(Y),否(N),浏览...,提交,删除,编辑,查询,重置,确 定,取 消,登录,新增',
};

function readCatalogue(path) {
  const bytes = readFileSync(path);
  const entry = (table, index) => {
    const at = bytes.readUInt32LE(table) + 8 * index;
    const start = bytes.readUInt32LE(at + 4);
    return bytes.toString('utf8', start, start + bytes.readUInt32LE(at));
  };
  const tidy = (text) =>
    text
      .split('\0')[0]
      .split('\u0004')
      .at(-1)
      .replaceAll(/%[\d$.*l-]*\w|_/g, '')
      .replaceAll(/\s+/g, ' ')
      .trim();
  return Array.from({ length: bytes.readUInt32LE(8) }, (_, index) => [tidy(entry(12, index)), tidy(entry(16, index))]);
}

function sortedByLength(messages, widest) {
  const usable = messages.filter((text) => /^\p{L}/u.test(text) && !text.includes('\uFFFD'));
  return { short: usable.filter((text) => text.length <= widest), long: usable.filter((text) => text.length > widest) };
}

/** Reads everything once. `codeFolders` are searched for source files. */
export function loadCorpus(codeFolders) {
  const messages = {};
  for (const language of LANGUAGES) {
    const pairs = CATALOGUES.map((name) => `/usr/share/locale/${language}/LC_MESSAGES/${name}.mo`)
      .filter(existsSync)
      .flatMap(readCatalogue);
    messages[language] = sortedByLength(
      pairs.map(([, text]) => text),
      /zh|ja|ko/.test(language) ? 7 : 18,
    );
    messages.en ??= sortedByLength(
      pairs.map(([text]) => text),
      18,
    );
  }
  const sources = codeFolders.flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => /\w\.(ts|js|py|json|css|html|yml|sh)$/.test(name) && !name.includes('.min.'))
      .slice(0, 1500)
      .map((name) => join(folder, name)),
  );
  return { messages, sources };
}

/** Every function gives HTML, but `codeLines` and `plain`, which give plain text. */
export function createWords(random, { messages, sources }, language) {
  const { int, pick, chance, times, weighted } = random;
  const tokens = createTokens(random);
  const chinese = /zh|ja/.test(language);
  const local = () => messages[chance(0.85) ? language : 'en'];
  const token = () => pick(Object.values(tokens))();
  const han = () =>
    times(int(1, 4), () => (chance(0.4) ? pick(PLAIN_HAN) : String.fromCodePoint(int(0x4e00, 0x9fa5)))).join('');
  const lone = () => pick(chinese && chance(0.5) ? PLAIN_HAN : [...'-—0011789QOXxIlA/*+#?']);
  const number = () =>
    pick([
      tokens.count,
      tokens.amount,
      tokens.percent,
      tokens.date,
      tokens.time,
      () => `${pick('$¥€-')}${tokens.amount()}`,
      () => String(int(0, 12)),
      () => String(int(0, 999)),
    ])();
  const plain = () =>
    weighted([
      [14, () => pick(local().short)],
      [2, () => capitalised(tokens.word())],
      [chinese ? 2 : 0, han],
      [0.5, lone],
    ])();
  const sentence = () => {
    const extra = weighted([
      [6, () => ''],
      [2, token],
      [1.5, () => pick(SYMBOLS)],
      [chinese ? 1.5 : 0, () => pick(['《#》', '“#”', '（#）', '〔#〕', '【#】', '#、']).replace('#', han)],
    ])();
    return escaped(
      pick(local().long).slice(0, 120) +
        (chinese ? extra + pick('，，。。；：') : ` ${extra}`.trimEnd() + pick(['. ', ', ', ' '])),
    );
  };
  return {
    tokens,
    chinese,
    plain,
    sentence,
    number,
    label: () => escaped(plain()),
    token: () => escaped(token()),
    symbol: () => escaped(pick(SYMBOLS)),
    action: () => escaped(chance(0.5) ? pick(BUTTONS[chinese ? 'zh' : 'en'].split(',')) : plain()),
    value: () =>
      escaped(
        weighted([
          [4, number],
          [3, plain],
          [2, token],
          [1, lone],
        ])(),
      ),
    paragraph: (count) => times(count, sentence).join(''),
    hanProse: (count) =>
      times(
        count,
        () =>
          pick(messages[pick(['zh_CN', 'zh_TW'])].long)
            .replaceAll(/\P{Script=Han}/gu, '')
            .slice(0, int(4, 12)) + pick(['，', '。', '、', han()]),
      ).join(''),
    codeLines(count) {
      const lines = readFileSync(pick(sources), 'utf8').split('\n');
      const start = int(0, Math.max(0, lines.length - count));
      return times(count, (index) => lines[(start + index) % lines.length].replaceAll('\t', '    ').slice(0, 130));
    },
  };
}
