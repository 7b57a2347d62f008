import { expect, test } from 'vitest';
import { FONTS, THEMES } from '../corpus/look.js';
import { codesOf, gallery, prose, reader, terminal, textOf } from './screens.js';

const LOOK_ALIKES = [
  'src/main.ts:207:11 - error TS2322: build 4f09be1',
  'Ro0m Room ROOM R00M he1lo hello heIlo l1I 0O0',
  'cOsVwXz CoSvWxZ go.sum SVG svg 10l 1Ol I0 IO',
];
const CODE = [
  'if (a[i] != b_2 && !ok) { x ||= `${y}`; }',
  'let  two   = "three";    // __init__ ~/.ssh',
  "f(n) -> m => k <= 1 >= 0; c = 'z' ^ 100%",
];
const TEST_RUN = [
  '❯ npm test',
  '  ✓ adds numbers',
  '  ✗ divides by zero',
  '  ✓ parses input',
  '  ● 1 failed → see log',
];
const TREE = ['src', '├── index.ts', '├── lib', '│   ├── a_b.ts', '│   └── util.ts', '└── main.ts'];

const inEveryMono = (name, lines) =>
  Object.fromEntries(
    FONTS.mono.map((mono, i) => [
      `${name} in ${mono}`,
      terminal(lines, { mono, theme: THEMES[i], size: 14 + (i % 3) }),
    ]),
  );

const SCREENS = {
  'English with its spaces': prose(['all over the world'], { size: 16 }),
  'Chinese without spaces': prose(['你好世界 123'], { size: 18 }),
  'Chinese among English': prose(['请先运行 npm install，然后重启 server 进程。'], { size: 16 }),
  'Traditional Chinese': prose(['請查看網路連線，然後重新啟動應用程式。'], { size: 18, chinese: 'Noto Serif CJK TC' }),
  'typing mistakes uncorrected': prose(['Teh adress was recieved, but the pasword is definately wrnog.']),
  'accents and currencies': prose(['Le café coûte 3,50 € à München, señor, or £3.'], { text: 'Noto Sans', size: 16 }),
  'ligatures as they were typed': terminal(CODE, { mono: 'Fira Code', ligatures: true, size: 16 }),
  'rows of one character': terminal(['id 1000000 ====== ...... 0x00ffff', 'aaaa 1111 llll ---- www']),
  'a test run': terminal(TEST_RUN),
  'a test run at 2x': terminal(TEST_RUN, { scale: 2, theme: THEMES[4] }),
  'a tree': terminal(TREE, { leading: 1.3 }),
  ...inEveryMono('look-alikes', LOOK_ALIKES),
  ...inEveryMono('spacing and punctuation', CODE),
};
const picture = gallery(SCREENS);
const read = reader();

test.for(Object.keys(SCREENS))('reads %s', async (name, context) => {
  const reading = await read(await picture(context, name));
  expect(textOf(reading)).toBe(SCREENS[name].text);
  expect(codesOf(reading)).toEqual([]);
});

test('keeps the spaces of English that is cropped to its ink', async (context) => {
  const reading = await read((await picture(context, 'English with its spaces')).trim());
  expect(reading.text).toBe('all over the world');
});
