/** One page to learn from: a window cut into panes with popups over them, or a sheet of paper. */
import { createArt } from './art.js';
import { editor, terminal } from './code.js';
import { article, numbered, ruledForm, sparse, vertical } from './documents.js';
import { drawnKit } from './drawn-kit.js';
import { chart, diagram } from './figures.js';
import { form } from './forms.js';
import { createInline } from './inline.js';
import { LIBRARIES, when } from './library-kits.js';
import { chooseFonts, chooseTheme, HANDWRITTEN, SONG } from './look.js';
import { bar, cards, list, table } from './screens.js';
import { createWords } from './words.js';

/** In device pixels. */
export const PAGE = { width: 960, height: 704 };
const SCALES = [
  [10, 1],
  [2.5, 1.25],
  [3, 1.5],
  [4.5, 2],
  [0.6, 3],
];
const LANGUAGES = [
  [50, 'en'],
  [30, 'zh_CN'],
  [8, 'zh_TW'],
  [3, 'ja'],
  [2, 'ru'],
  [1.5, 'ko'],
  [1, 'ar'],
  [1.5, 'de'],
  [1.5, 'fr'],
];
const PANES = {
  tools: [
    [5, editor],
    [4, terminal],
    [1.5, list],
    [0.6, table],
  ],
  forms: [
    [8, form],
    [1.2, table],
    [1.5, list],
  ],
  site: [
    [3, table],
    [2, list],
    [2.5, cards],
    [2, sparse],
    [1.5, numbered],
    [2, article],
    [1.3, chart],
    [1.3, diagram],
    [1, form],
  ],
};
const POINTER = '<path d="M1 1v15l4-3.5l2.500 6l2.500-1l-2.500-6h5z" fill="#fff" stroke="#000"/>';

function lookOf(base, theme, size, library) {
  const look = { ...base, theme, size };
  const drawn = drawnKit(look);
  return { ...look, drawn, inline: createInline(look), kit: { ...drawn, ...library?.create(look) } };
}

const surface = ({ theme, fonts, size }) =>
  `background:${theme.ground};color:${theme.ink};font:${size}px/1.35 ${fonts.sans};overflow:hidden;`;
const place = ({ x, y, width, height }) =>
  `position:absolute;left:${x}px;top:${y}px;width:${width}px;height:${height}px;`;

function split(random, area) {
  const [along, from] = area.width > area.height * 1.1 ? ['width', 'x'] : ['height', 'y'];
  if (area[along] < 460 || (area[along] < 700 && random.chance(0.45))) return [area];
  const cut = Math.round(area[along] * random.between(0.35, 0.65));
  return [
    { ...area, [along]: cut },
    { ...area, [from]: area[from] + cut, [along]: area[along] - cut },
  ].flatMap((part) => split(random, part));
}

function popup(look, page) {
  const { random, theme, words } = look;
  const { int, pick } = random;
  const [width, height, content] = random.weighted([
    [3, [int(140, 260), int(80, 240), (area) => list(look, area, true)]],
    [
      2,
      [
        int(140, 380),
        look.size * 1.35 * int(1, 3) + 8,
        () => `<div style="padding:3px 8px">${words.paragraph(3)}</div>`,
      ],
    ],
    [1.5, [int(260, 380), int(140, 260), (area) => bar(look) + form(look, area)]],
  ]);
  const area = { x: int(0, page.width - width / 2), y: int(0, page.height - height / 2), width, height };
  return `<div data-layer style="${place(area)}${surface(look)}border:${pick([0, 1, 1, 1])}px solid ${theme.tone(0.3)};border-radius:${pick([0, 0, 4, 8])}px;box-shadow:0 ${int(1, 6)}px ${int(3, 24)}px #0006">${content(area)}</div>`;
}

function scrollBar({ random, theme, art }) {
  const width = random.int(7, 16);
  const end = (name) => when(width > 12, art.named(name, width - 3));
  const thumb = `<i style="width:${width - 2}px;height:${random.int(8, 50)}%;border-radius:${random.pick([0, 9])}px;background:${theme.tone(0.25)}"></i>`;
  return `<div data-layer style="position:absolute;inset:0 0 0 auto;width:${width}px;display:flex;flex-direction:column;align-items:center;justify-content:space-between;background:${theme.tone(0.05)}">${end(/-up/)}${thumb}${end(/-down/)}</div>`;
}

function screen(base, page) {
  const { random, art, fonts } = base;
  const { int, pick, chance, weighted } = random;
  const subject = weighted([
    [3, 'tools'],
    [3.6, 'forms'],
    [3.2, 'site'],
  ]);
  const name =
    subject !== 'tools' && chance(0.55)
      ? weighted(Object.entries(LIBRARIES).map(([key, { weight }]) => [weight, key]))
      : undefined;
  const library = LIBRARIES[name];
  const mood = (!library || library.hasDark) && chance(subject === 'tools' ? 0.65 : 0.25) ? 'dark' : 'light';
  const paneLook = () => {
    const theme = chooseTheme(random, library || chance(0.85) ? mood : pick(['light', 'dark', 'coloured']));
    if (library?.grounds) theme.ground = pick(library.grounds);
    const size = fonts.aliased
      ? pick([12, 12, 13, 14, 16])
      : pick(library?.sizes ?? [11, 12, 12, 13, 13, 14, 14, 15, 16, 18]);
    return lookOf(
      { ...base, fonts: fonts.aliased || chance(0.5) ? fonts : { ...chooseFonts(random, base.words.chinese, 2) } },
      theme,
      size,
      library,
    );
  };
  const panes = split(random, page).map((area) => {
    const [look, content] = [paneLook(), weighted(PANES[subject])];
    const wallpaper = when(
      chance(content === terminal ? 0.25 : 0.03),
      `<div style="position:absolute;inset:0;opacity:${random.between(0.1, 0.3)};background:${pick([art.photo(), `linear-gradient(${int(0, 359)}deg,${look.theme.colour()},${look.theme.colour()})`])}"></div>`,
    );
    const barLook = chance(0.2) ? lookOf(base, chooseTheme(random, 'coloured'), look.size) : look;
    const bars = random.times(
      content === chart || content === diagram ? 0 : pick([0, 0, 1, 1, 2]),
      () => `<div style="position:relative;flex:none;${surface(barLook)}">${bar(barLook)}</div>`,
    );
    const floating = when(
      chance(0.12),
      `margin:20px;width:${area.width - 40}px;height:${area.height - 40}px;border-radius:${int(0, 10)}px;box-shadow:0 ${int(0, 14)}px ${int(6, 30)}px #0008;`,
    );
    return `<div style="${place(area)}background:${pick(['#fff', '#fff', '#000', look.theme.colour()])}"></div><div style="${place(area)}${surface(look)}${floating}display:flex;flex-direction:column;border:solid ${look.theme.line};border-width:0 ${int(0, 1)}px ${int(0, 1)}px 0">${wallpaper}${bars.join('')}<div style="position:relative;flex:1;overflow:hidden">${content(look, area)}${when(chance(0.15), scrollBar(look))}</div></div>`;
  });
  const popups = random.times(page.width > 400 ? pick([0, 0, 1, 1, 2]) : 0, () => popup(paneLook(), page));
  const pointer = when(
    chance(0.4),
    `<svg data-ink="caret" style="${place({ x: int(0, page.width), y: int(0, page.height), width: 14, height: 20 })}">${POINTER}</svg>`,
  );
  return { html: panes.join('') + popups.join('') + pointer, library: name, dark: mood === 'dark' };
}

function paper(base, page) {
  const { random, words } = base;
  const { pick, chance, weighted } = random;
  const panes = (chance(0.4) ? [page] : split(random, page)).map((area) => {
    const latin = weighted([
      [5, pick(['Liberation Serif', 'CMU Serif', 'Nimbus Roman', 'P052', 'C059', 'EB Garamond'])],
      [2, pick(['Special Elite', 'Courier Prime', 'FreeMono', 'Nimbus Mono PS'])],
      [1.5, 'Liberation Sans'],
    ]);
    const sans = chance(0.1)
      ? `'${pick(HANDWRITTEN)}','Ma Shan Zheng'`
      : chance(0.2)
        ? base.fonts.sans
        : `'${latin}','${pick(SONG)}'`;
    const theme = { ...chooseTheme(random, 'light'), ground: '#fff' };
    const look = lookOf({ ...base, fonts: { ...base.fonts, sans } }, theme, pick([10, 12, 13, 14, 16, 18, 20]));
    const content = weighted([
      [5, article],
      [3.5, ruledForm],
      [words.chinese ? 4.5 : 0, vertical],
      [0.5, chart],
      [1.2, sparse],
      [1.2, numbered],
    ]);
    return `<div style="${place(area)}${surface(look)}">${content(look, area)}</div>`;
  });
  const desk = `<div data-layer style="position:absolute;${pick(['inset:0 auto 0 0;width', 'inset:0 0 0 auto;width', 'inset:auto 0 0;height'])}:${random.int(5, 22)}%;background:#fff"><div data-ink="picture" style="height:100%;background:${base.art.photo()};filter:saturate(.4)"></div></div>`;
  return { html: panes.join('') + when(chance(0.15), desk), paper: true };
}

export function composePage(random, corpus, artFiles) {
  const scale = random.weighted(SCALES);
  const onPaper = random.chance(0.2);
  const words = createWords(random, corpus, onPaper && random.chance(0.3) ? 'zh_CN' : random.weighted(LANGUAGES));
  const base = {
    random,
    words,
    art: createArt(random, artFiles),
    fonts: chooseFonts(random, words.chinese, onPaper ? 2 : scale),
  };
  const area = { x: 0, y: 0, width: Math.round(PAGE.width / scale), height: Math.round(PAGE.height / scale) };
  return { ...(onPaper ? paper : screen)(base, area), ...area, scale, words, fonts: base.fonts };
}
