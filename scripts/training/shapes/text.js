/** Lines for the shape network to learn from. Many are random or misspelt, so that it learns shapes and not words. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  ACCENTED,
  ASCII,
  FULL_WIDTH,
  MARKS,
  TREE_LINES,
  TYPOGRAPHIC,
} from '../../../main/perception/recognition/shapes.ts';
import { carriedWeights, readAlphabet } from '../../../main/models/ocr-weights.ts';
import { capitalised, createTokens } from '../../../test/corpus/tokens.js';
import { ROOT } from '../../../test/support/needs.js';

const LINES_PER_FILE = 25;
const LARGEST_FILE = 60_000;
const LOOK_ALIKES = '0Oo1lI|i!j5Ss2Zz8B6b9gqcCvVwWxXuUpPkKrnm.,:;\'"`-_~^()[]{}/\\';
const SWAPS = ['0OOo', '11llI', 'cC', 'sS', 'uU', 'vV', 'wW', 'xX', 'zZ'];
const OPERATORS =
  '-> -> <= >= != => ^^^ ~~~ => <- != !== == === <= >= && || ||= &&= ?? ?. :: := ++ -- ** // /* */ << >> |> <> </ /> ... ## __'.split(
    ' ',
  );
const SHORT_WORDS =
  "I I I'm I’ve If It In Is ID IO IP II III OK OS CI UI AI API URL I/O CLI a of on or so 0 1 10 11".split(' ');
const PLAIN_HAN = '一二三十人入八口日工丁卜了上下大小土士不个中之乙厂几儿川山的是在和请为本合同自双方今公可回四百立且';
const range = (first, last) => String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, i) => first + i));
const CYRILLIC = `${range(0x430, 0x44f)}ооееааииннттссррввллккммддппыьу`;
const SCRIPTS = [
  [6, CYRILLIC],
  [2, `${range(0x3b1, 0x3c9)}άέήίόύώαεοτνι`],
  [3, range(0x627, 0x63a) + range(0x641, 0x64a)],
  [1, range(0x5d0, 0x5ea)],
  [1, range(0xe01, 0xe2e)],
  [1, range(0x915, 0x939)],
  [2, range(0x3042, 0x3093) + range(0x30a2, 0x30f3)],
  [2, range(0xac00, 0xb400)],
  [2, '이다는에을를하가의지고서한로기사니습오류파일수없있요세정보시스해리자어나대그'],
];
const ICONS = [
  range(0xf0001, 0xf1000),
  range(0xf000, 0xf2e0),
  range(0x1f300, 0x1f64f),
  range(0x2600, 0x266f),
  range(0x2600, 0x266f),
  '⇧⇥⇒⇄↳↩↻↗↘↔⌘⌥⌫⏎⎿⏳⏸∞∑∈∅≡⊕◆◇◈◐◉▲△▣▤☐☑☒✎✦✱✻❤⠋⠙⠹⠼⠧⣾░▒▓¶†‡',
];

/** Real prose and code, from the packages that are installed beside the project. */
function harvest(random, pattern) {
  const folder = join(ROOT, 'node_modules');
  const paths = readdirSync(folder, { recursive: true })
    .filter((name) => pattern.test(name))
    .sort();
  const lines = random
    .shuffled(paths)
    .slice(0, 4000)
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile() && statSync(path).size < LARGEST_FILE)
    .flatMap((path) =>
      random
        .shuffled(readFileSync(path, 'utf8').split('\n'))
        .slice(0, LINES_PER_FILE * 4)
        .map((line) => line.trim())
        .filter((line) => /^[ -~]{1,200}$/.test(line))
        .slice(0, LINES_PER_FILE),
    );
  return [...new Set(lines)];
}

export async function createTexts(random) {
  const { int, pick, times, string, chance, weighted } = random;
  const prose = harvest(random, /\.md$/).filter((line) => /^[^/]*( [a-z]+){5}[^/]*$/.test(line));
  const code = harvest(random, /\.(js|ts|py|json|yml|h|cc|sh|css|html)$/);
  const words = [...new Set(`${prose.join(' ')} ${code.join(' ')}`.match(/\b[a-z]{2,9}\b/g))];
  const han = (await readAlphabet(await carriedWeights())).filter((character) => /\p{Script=Han}/u.test(character));
  const tokens = createTokens(random, words);
  const makers = Object.values(tokens);
  const icons = ICONS.map((characters) => [...characters]);

  const several = (make, most = 5) => times(int(1, most), make).join(' ');
  const excerpt = (line) =>
    line
      .split(' ')
      .slice(chance(0.3) ? int(0, 2) : 0)
      .join(' ')
      .slice(0, int(25, 60)) || line;
  const replaced = (text, rate, make) => [...text].map((c) => (c !== ' ' && chance(rate) ? make() : c)).join('');
  const wrapped = (text) =>
    chance(0.7)
      ? text
      : pick([
          '(#)',
          '[#]',
          '"#"',
          "'#'",
          '<#>',
          '{#}',
          '#,',
          '#:',
          '#.',
          '`#`',
          '#;',
          '$#',
          '#()',
          '| # |',
          '#!',
          '#?',
          '*#',
          '# ->',
          '# =>',
          '# !=',
          '# ===',
          '# <=',
          '# >=',
          '# ||',
          '# &&',
          '#...',
          '#::',
          '# ++',
          '# |>',
          '# :=',
          '# <-',
          '# !==',
          '# ()',
          '#().',
          '#[]',
        ]).replace('#', () => text);
  const token = () => wrapped(pick(makers)());
  const word = () =>
    weighted([
      [6, tokens.word],
      [2, () => capitalised(tokens.word())],
      [1, () => tokens.word().toUpperCase()],
    ])();
  const withCapitalI = words.filter((text) => text[0] === 'i').map(capitalised);
  const shortWord = () => (chance(0.3) ? pick(withCapitalI) : pick(SHORT_WORDS));
  const punctuated = () =>
    (chance(0.2) ? shortWord() : word()) +
    pick([',', ',', '.', '.', '.', '', '', '', '...', '.,', ').', '.”', ',”', '?”', '."', ';', ` —`, `-${word()}`]);
  const flat = words.filter((text) => /^[acegmnopqrsuvwxyz]+$/.test(text));
  const anyWord = () => (chance(0.6) ? word() : token());
  const number = () => wrapped(pick([tokens.count, tokens.amount, tokens.percent, () => String(int(0, 130))])());
  const accented = () => replaced(word(), 0.2, () => pick(chance(0.5) ? 'éèêàüöäßçñáóíãõôû' : ACCENTED));
  const typeset = () =>
    pick([
      `“${word()}”`,
      `‘${word()}’`,
      `${word()}’s`,
      `«${word()}»`,
      `„${word()}“`,
      `${word()}…`,
      `${word()}—${word()}`,
      `${int(1, 99)}–${int(1, 99)}`,
      pick('€£¥±§≈') + number(),
      word() + pick('®™²'),
      number() + pick(['°', '€', '×', 'µs']),
      pick('¿¡') + word(),
      pick(TYPOGRAPHIC),
      pick(TYPOGRAPHIC),
      pick('·•–—'),
    ]);
  const mark = () => pick(chance(0.5) ? '✓✔✗✘✕✖×❯➜→●›•' : [...MARKS]);
  const tree = () =>
    times(int(0, 2), () => pick(['│   ', '│  ', '│ '])).join('') +
    pick(['├── ', '└── ', '├─ ', '└─ ', '├─┬ ', '│ ', '|-- ', '`-- ']) +
    tokens.file();
  const frame = () => times(int(1, 3), () => pick(TREE_LINES) + '─'.repeat(int(0, 4))).join('') + pick(TREE_LINES);
  const hanRun = () => times(int(1, 5), () => pick(chance(0.25) ? PLAIN_HAN : han)).join('');
  const chinese = () =>
    times(
      int(1, 4),
      () =>
        hanRun() +
        weighted([
          [5, () => pick('，，，。。、：；！？')],
          [1, () => pick(FULL_WIDTH)],
          [3, () => ` ${anyWord().slice(0, 14)} `],
          [2, () => pick([word, number])()],
          [1, () => pick([',', ':', '.', '?', '!', ', ', ': ', '/', '·', '——', '……'])],
          [
            2,
            () => pick(['（#）', '（#）', '(#)', '“#”', '《#》', '【#】', '「#」']).replace('#', pick([hanRun, word])),
          ],
          [1, () => ` ${word()}${pick('，。、：；！？')}`],
          [2, () => ''],
          [0.5, () => ' '],
        ])(),
    ).join('');
  const foreign = () => {
    const letters = weighted(SCRIPTS);
    const foreignWord = () => (chance(0.2) ? capitalised : String)(times(int(2, 7), () => pick(letters)).join(''));
    return several(() => (chance(0.1) ? word() : foreignWord()));
  };
  const icon = () => pick(pick(icons));

  /** Each kind with its weight in monospaced and in proportional type. */
  const kinds = [
    [6, 26, () => excerpt(pick(prose))],
    [22, 6, () => excerpt(pick(code))],
    [22, 16, () => several(token, 3)],
    [3, 5, () => replaced(excerpt(pick(prose)), 0.08, () => pick(ASCII))],
    [5, 3, () => several(() => string(ASCII, int(1, 8)))],
    [6, 3, () => several(() => string(LOOK_ALIKES, int(1, 8)))],
    [1, 0.5, () => several(() => pick(ASCII).repeat(int(2, 7)), 3)],
    [4, 6, () => several(word)],
    [2, 9, () => several(punctuated)],
    // With no tall letter beside them, small letters fill the line as capitals do.
    [4, 3, () => times(int(1, 2), () => pick(flat)).join(pick(' ._-'))],
    [5, 2, () => several(tokens.shortHash, 3)],
    [6, 8, () => several(number, 3)],
    [8, 6, () => pick([number, word, mark, () => pick(ASCII), () => string('{}()[];,', int(1, 3))])()],
    [2, 8, () => several(accented)],
    [3, 6, () => several(() => (chance(0.7) ? typeset() : word()))],
    [11, 4, () => several(() => `${mark()} ${anyWord().slice(0, 12)}`, 3)],
    [1, 3, () => `${pick('•◦◦▪▸▾')} ${excerpt(pick(prose))}`],
    [4, 0, tree],
    [2, 0, frame],
    [5, 14, chinese],
    [3, 7, foreign],
    [4, 5, () => several(() => (chance(0.6) ? icon() : word()), 4)],
  ];
  const plain = (monospaced) =>
    weighted(kinds.map(([mono, other, make]) => [monospaced ? mono : other, make]))().trim();
  const swapped = (text) =>
    [...text]
      .map((character) => {
        const family = SWAPS.find((members) => members.includes(character));
        return family && chance(0.6) ? pick(family) : character;
      })
      .join('');
  const operators = () =>
    several(() => `${pick(OPERATORS)} ${pick([number, tokens.word, () => pick(ASCII)])().slice(0, 5)}`, 5);
  return (monospaced) => {
    if (monospaced && chance(0.06)) return operators();
    // In a swapped line, the word says nothing about which look-alike stands in it.
    return chance(monospaced ? 0.25 : 0.07) ? swapped(plain(monospaced)) : plain(monospaced);
  };
}
