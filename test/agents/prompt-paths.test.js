import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { filesNamedIn } from '../../main/agents/hook/prompt-paths.ts';
import { TestHome } from '../support/home.js';

const home = new TestHome();
afterAll(() => home.dispose());
const SPACED = 'Screenshot 2026-03-01 at 9.41.07 (2).PNG';
for (const name of ['a.png', 'b.jpeg', SPACED, '报错 截图.png', 'docs/scan.pdf', 'icon@2x.png', 'folder.png/x'])
  home.write(name, 'x');
home.write('plots.ipynb', '{"image/png": ""}');
home.write('plain.ipynb', '{}');
const full = (name) => join(home.folder, name);
const found = (prompt) => filesNamedIn(prompt, home.folder).map(({ path }) => path);

test.for([
  ['look at a.png, then b.jpeg.', ['a.png', 'b.jpeg']],
  ['@b.jpeg @a.png and a.png again', ['b.jpeg', 'a.png']],
  ['see (./docs/scan.pdf) and `a.png`', ['docs/scan.pdf', 'a.png']],
  ['![shot](a.png)', ['a.png']],
  [`what is in ${full(SPACED)} please`, [SPACED]],
  [`'${full(SPACED)}'`, [SPACED]],
  [`@"${SPACED}"`, [SPACED]],
  [SPACED.replace(/[ ()]/g, '\\$&'), [SPACED]],
  [pathToFileURL(full('报错 截图.png')).href, ['报错 截图.png']],
  ['请看报错 截图.png里的错误，还有“a.png”。', ['报错 截图.png', 'a.png']],
  ['first line\r\nicon@2x.png\r\n', ['icon@2x.png']],
  ['@missing.png and missing-too.png', ['missing.png']],
  ['@plots.ipynb @plain.ipynb', ['plots.ipynb']],
  ['edit plots.ipynb', []],
  ['https://example.com/a.png and https://example.com/?file=a.png', []],
  ['data.png, other/a.png, a.png.bak, a.pngs, folder.png, *.png', []],
])('%j names %j', ([prompt, names]) => {
  expect(found(prompt)).toEqual(names.map(full));
});

test('a name is found after any words', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 400 }), (words) =>
      found(`${words} a.png`).includes(full('a.png')),
    ),
    { seed: 6 },
  );
});
