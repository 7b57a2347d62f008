import sharp from 'sharp';
import { expect, test } from 'vitest';
import { THEMES } from '../corpus/look.js';
import { gallery, linesOf, prose, reader, terminal } from './screens.js';

const OUTPUTS = {
  'a compiler': [
    'error[E0382]: borrow of moved value',
    '  --> src/main.rs:15:28',
    '   |',
    '13 |     let s2 = s1;',
    '   |              -- value moved here',
  ],
  'a database client': [
    'mysql> SELECT id, name FROM users;',
    '+----+---------+',
    '| id | name    |',
    '+----+---------+',
    '| 10 | Lin_Wei |',
    '+----+---------+',
    '1 row in set (0.01 sec)',
  ],
  'a traceback': [
    '  File "/srv/app/cart.py", line 1071, in total',
    '    return items[0]["price"] * count',
    '           ~~~~~~~~^^^^^^^^^',
    "KeyError: 'price'",
    '========= short test summary =========',
  ],
  'a diff': [
    '@@ -10,7 +10,8 @@ function load(id) {',
    '-  if (id != null) {',
    '+  if (id.length >= 1) {',
    '     return cache[id];',
  ],
  'a tree whose stems touch the tails of letters': [
    'app',
    '├── yarn',
    '│   ├── queue',
    '│   │   ├── main_loader.rs',
    '│   │   └── limits.c',
    '│   └── public',
    '│       └── value.md',
    '└── order.ts',
  ],
  'a long listing': ['total 48', '-rwxr-xr-x  1 root  staff  40765 config_null.java'],
};
const LOOKS = [
  { mono: 'DejaVu Sans Mono', size: 12, leading: 1.35 },
  { mono: 'DejaVu Sans Mono', size: 15, leading: 1.2, theme: THEMES[3] },
  { mono: 'Noto Sans Mono', size: 14, leading: 1.2, theme: THEMES[6] },
  { mono: 'Hack', size: 15, leading: 1.35, scale: 2, theme: THEMES[4] },
];
const TERMINALS = Object.fromEntries(
  Object.entries(OUTPUTS).flatMap(([name, lines]) =>
    LOOKS.map((look) => [`${name} in ${look.mono} ${look.size}`, terminal(lines, look)]),
  ),
);
const SENTENCE = 'The `pathObject.root` is ignored if `pathObject.dir` is filled in.';
const CELLED = 'ValueError: 找不到地区 eu-west-3 的税率';
const picture = gallery({
  ...TERMINALS,
  'code in prose': {
    ...prose([], { size: 16 }),
    html: SENTENCE.replaceAll(/`(.+?)`/g, '<span style="font: 0.9em Liberation Mono; padding: 0 0.2em">$1</span>'),
  },
  'Latin that looks Cyrillic': prose(['Keep a copy of your recovery key.'], {
    text: 'Open Sans',
    size: 14,
    theme: THEMES[0],
  }),
  'bright': terminal(['trace a2e4da47-7977-a7ab-deec peer 198.51.100.187:31572', 'from mirror.shell@example.net'], {
    theme: THEMES[3],
    size: 16,
  }),
  'narrow Chinese': {
    ...terminal([], { size: 16 }),
    html: `<pre style="font: 16px DejaVu Sans Mono">${CELLED.replaceAll(/\p{Script=Han}/gu, '<span style="display: inline-block; width: 2ch; font: 13px Noto Sans CJK SC">$&</span>')}</pre>`,
  },
  'cut': terminal(['loading the settings file', 'starting the proxy at /ignored'], { size: 16 }),
});
const read = reader();

test.for(Object.keys(TERMINALS))('reads the output of %s', async (name, context) => {
  expect((await read(await picture(context, name))).text).toBe(TERMINALS[name].text);
});

test('keeps the narrow letters of prose that is mostly code', async (context) => {
  expect((await read(await picture(context, 'code in prose'))).text).toBe(SENTENCE.replaceAll('`', ''));
});

test('reads an English word whose every letter has a Cyrillic twin', async (context) => {
  const { text, notices } = await read(await picture(context, 'Latin that looks Cyrillic'));
  expect([text, notices]).toEqual(['Keep a copy of your recovery key.', []]);
});

test('keeps the dots and dashes of a heavily compressed terminal', async (context) => {
  const compressed = await (await picture(context, 'bright')).jpeg({ quality: 60 }).toBuffer();
  expect((await read(sharp(compressed))).text).toBe(
    'trace a2e4da47-7977-a7ab-deec peer 198.51.100.187:31572\nfrom mirror.shell@example.net',
  );
});

test('doubts a line that the edge of the picture cuts through', async (context) => {
  const image = await picture(context, 'cut');
  const { width } = await image.metadata();
  const { box } = linesOf(await read(image.clone()))[1];
  const lines = linesOf(
    await read(image.extract({ left: 0, top: 0, width, height: Math.round(box.y + 0.7 * box.height) })),
  );
  expect(lines.map(({ doubtful }) => doubtful.map(({ text }) => text))).toEqual([[], [lines[1].text]]);
});

test('puts no spaces between Chinese characters that are narrower than their two cells', async (context) => {
  expect((await read(await picture(context, 'narrow Chinese'))).text).toBe(CELLED);
});
