/** The typefaces that the shape network learns from. Common ones are listed more than once, to be drawn more often. */
const list = (names) => names.trim().split(/\s*,\s*/);
const repeated = (count, names) => Array(count).fill(list(names)).flat();

export const MONOSPACED = [
  ...repeated(6, 'DejaVu Sans Mono, Liberation Mono'),
  ...repeated(4, 'JetBrains Mono, Fira Code'),
  ...repeated(
    2,
    `Cascadia Code, Source Code Pro, Inconsolata, Hack, Noto Sans Mono, Ubuntu Mono,
    Roboto Mono, IBM Plex Mono, Nimbus Mono PS`,
  ),
  ...list(`Noto Mono, Fira Mono, Geist Mono, DM Mono, Space Mono, Overpass Mono, Agave, Anonymous Pro,
    CMU Typewriter Text, Courier Prime, Courier Prime Code, D2Coding, Fantasque Sans Mono, FreeMono, Go Mono, Hermit,
    League Mono, League Mono Narrow, Monoid, Oxygen Mono, PT Mono, Terminus (TTF), Noto Sans Mono CJK SC, mononoki`),
];

export const PROPORTIONAL = [
  ...repeated(7, 'Liberation Sans'),
  ...repeated(4, 'Inter, Noto Sans, Liberation Serif, DejaVu Sans'),
  ...repeated(3, 'Roboto, Open Sans'),
  ...repeated(2, 'Noto Sans CJK SC, Carlito, Nimbus Sans, Nimbus Roman, DejaVu Serif, Noto Serif, Tahoma, CMU Serif'),
  ...list(`Ubuntu, Source Sans 3, IBM Plex Sans, Gelasio, Fira Sans, Montserrat, Lato, Cantarell,
    CMU Concrete, C059, P052, URW Bookman, URW Gothic, Liberation Sans Narrow, Roboto Condensed, Caladea,
    Cabin, Karla, Comic Neue, EB Garamond, FreeSans, Gillius ADF, Go, Linux Libertine O, Linux Biolinum O,
    Old Standard TT, Oxygen-Sans, PT Sans, PT Serif, Quicksand, Roboto Slab, STIXGeneral, CMU Sans Serif, Manrope`),
];

export const CHINESE = [
  ...repeated(3, 'Noto Sans CJK SC'),
  ...list(`Noto Serif CJK SC, Noto Sans CJK TC, WenQuanYi Micro Hei, WenQuanYi Zen Hei, AR PL UMing CN,
    AR PL UKai CN`),
];

/** Where a typeface lacks a tick or an arrow, systems differ in what they fall back on. */
export const FALLBACKS = list(`DejaVu Sans, DejaVu Sans, DejaVu Sans Mono, DejaVu Sans Mono, Noto Sans Symbols2,
  Symbola, FreeSerif, FreeMono, Noto Sans CJK SC, Inter, JetBrains Mono`);

export const ICONS = list('Material Design Icons, FontAwesome, Noto Color Emoji');
