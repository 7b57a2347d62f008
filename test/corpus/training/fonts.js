/** The typefaces that the shape network learns from. Common ones are listed more than once, to be drawn more often. */
const list = (names) => names.trim().split(/\s*,\s*/);
const repeated = (count, names) => Array(count).fill(list(names)).flat();

export const MONOSPACED = [
  ...repeated(3, 'DejaVu Sans Mono, Liberation Mono, JetBrains Mono, Fira Code'),
  ...repeated(2, `Cascadia Code, Source Code Pro ExtraLight, Inconsolata, Hack, Noto Sans Mono, Ubuntu Mono,
    Roboto Mono, IBM Plex Mono, Nimbus Mono PS`),
  ...list(`Noto Mono, Fira Mono, Geist Mono, DM Mono, Space Mono, Overpass Mono Light, Iosevka, Agave, Anonymous Pro,
    CMU Typewriter Text, Courier Prime, Courier Prime Code, D2Coding, Fantasque Sans Mono, FreeMono, Go Mono, Hermit,
    League Mono, M PLUS 1 Code, Monoid, Oxygen Mono, PT Mono, Terminus (TTF), Noto Sans Mono CJK SC, mononoki`),
];

export const PROPORTIONAL = [
  ...repeated(4, 'Liberation Sans, Inter, Noto Sans, Liberation Serif'),
  ...repeated(3, 'DejaVu Sans, Roboto, Open Sans'),
  ...repeated(2, 'Noto Sans CJK SC, Carlito, Nimbus Sans, Nimbus Roman, DejaVu Serif, Noto Serif, Tahoma, CMU Serif'),
  ...list(`Ubuntu, Source Sans 3 ExtraLight, IBM Plex Sans, Gelasio, Fira Sans, Montserrat Thin, Lato, Cantarell,
    Merriweather Light 18pt, C059, P052, URW Bookman, URW Gothic, Liberation Sans Narrow, Roboto Condensed, Caladea,
    Cabin, Karla, Comic Neue, EB Garamond, FreeSans, Gillius ADF, Go, Linux Libertine O, Linux Biolinum O, M PLUS 1,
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
