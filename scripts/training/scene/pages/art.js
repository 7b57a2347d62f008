/** Icons and pictures, from real icon sets and photographs. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { create as createQr } from 'qrcode';

const VECTOR_SETS = [
  'bootstrap-icons/icons',
  '@vscode/codicons/src/icons',
  'lucide-static/icons',
  '@fortawesome/fontawesome-free/svgs/solid',
  '@fortawesome/fontawesome-free/svgs/regular',
];
/** The icons that most screens have are also those most like characters. */
const COMMON =
  /\/(search|magnifying-glass|x|x-lg|xmark|close|chrome-\w+|plus|add|minus|menu|list|bars|grid|table|ellipsis|three-dots|(chevron|caret|triangle|angle)-(down|right|left|up)(-fill)?|folder|file|gear|info|square|copy|trash|house|calendar|filter|refresh|user)\.svg$/;

export function loadArt(assets) {
  const filesOf = (folder, pattern) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => pattern.test(name))
      .map((name) => join(folder, name));
  const vectors = VECTOR_SETS.map((set) =>
    filesOf(join(assets, 'node_modules', set), /\.svg$/).filter(
      (path) =>
        !/[/-](\d|[a-z]-(circle|square)|type|alphabet|case|filetype|badge|letter|text)|\/[a-z]\.svg/.test(
          path.slice(path.lastIndexOf('/')),
        ) || COMMON.test(path),
    ),
  );
  return {
    vectors,
    common: vectors.flat().filter((path) => COMMON.test(path)),
    bitmaps: filesOf(join(assets, 'icons'), /\.png$/),
    photos: filesOf(join(assets, 'photos'), /\.jpg$/),
  };
}

export function createArt(random, { vectors, common, bitmaps, photos }) {
  const { int, pick, chance, between, weighted } = random;
  const set = pick(vectors);
  const foldFrame = pick(['M.5 .5h8v8h-8z', 'M.5 .5h8v8h-8z', 'M.5 .5h8v5.500l-4 3l-4-3z']);
  const colourful = chance(0.25);
  const svg = (path) =>
    readFileSync(path, 'utf8')
      .replaceAll(/<!--.*?-->|<\?.*?\?>|\sclass="[^"]*"/gs, '')
      .replaceAll(/\s+/g, ' ')
      .trim();
  const emoji = (size) =>
    `<span style="font:${size * 0.85}px/${size}px 'Noto Color Emoji'">${String.fromCodePoint(pick([int(0x1f300, 0x1f320), int(0x1f380, 0x1f393), int(0x1f400, 0x1f4fc), int(0x1f600, 0x1f64f), 0x2705, 0x274c, 0x1f680, 0x2728]))}</span>`;
  const framed = (inner, size, style = '') =>
    `<span data-ink="icon" class="icon" style="width:${size}px;height:${size}px;${style}">${inner}</span>`;
  const photo = () => `url(file://${pick(photos)}) ${int(0, 100)}% ${int(0, 100)}%/${int(150, 400)}%`;
  const qr = () => {
    const { size, data } = createQr(random.string('abcdef0123', int(8, 90))).modules;
    const path = [...data].map((on, at) => (on ? `M${at % size} ${Math.floor(at / size)}h1v1h-1z` : '')).join('');
    return `<svg viewBox="0 0 ${size} ${size}"><path d="${path}"/></svg>`;
  };
  return {
    photo,
    icon: (size, style) =>
      framed(
        weighted([
          [colourful ? 1 : 6, () => svg(pick(set))],
          [3, () => svg(pick(common))],
          [colourful ? 12 : 0.5, () => `<img src="file://${pick(bitmaps)}">`],
          [0.5, () => emoji(size)],
        ])(),
        size,
        style,
      ),
    named: (name, size, style) => framed(svg(pick(common.filter((path) => name.test(path)))), size, style),
    /** The box with a plus or a minus that opens a branch, which is no check box. */
    fold: (size, style) =>
      framed(
        `<svg viewBox="0 0 9 9" fill="none" stroke="currentColor"><path d="${foldFrame}M2 4.500h5${pick(['', 'M4.500 2v5'])}" stroke-width="${size > 11 ? 0.7 : 1}"/></svg>`,
        size,
        style,
      ),
    dot: (size, colour) => framed('', size, `background:${colour};border-radius:${pick([50, 50, 10])}%`),
    picture(width, height) {
      const side = Math.min(width, height);
      const [inner, style] = weighted([
        [
          5,
          () => [
            '',
            `width:${width}px;height:${height}px;border-radius:${pick([0, 0, 6, 99])}px;background:${photo()};filter:hue-rotate(${int(0, 359)}deg) grayscale(${pick([0, 0, 1])}) contrast(${between(1, 1.6)})`,
          ],
        ],
        [1.5, () => [qr(), '']],
        [2, () => [emoji(side), '']],
        [
          0.7,
          () => [
            '',
            `background:repeating-linear-gradient(90deg,currentColor 0 1px,#0000 0 3px,currentColor 0 6px,#0000 0 7px,currentColor 0 9px,#0000 0 ${int(10, 14)}px);width:${width}px;height:${side / 2}px`,
          ],
        ],
      ])();
      return `<span data-ink="picture" class="icon" style="width:${side}px;height:${side}px;${style}">${inner}</span>`;
    },
  };
}
