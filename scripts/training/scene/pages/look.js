/** The colours and typefaces of one page or pane. */
import { CHINESE, FALLBACKS, MONOSPACED, PROPORTIONAL } from '../../shapes/fonts.js';

/** Drawn without smoothing, as Windows draws SimSun and its older typefaces. */
export const ALIASED = ['AR PL UMing TW', 'WenQuanYi Zen Hei Sharp', 'Tahoma', 'Terminus (TTF)'];
export const SONG = [
  'Noto Serif CJK SC',
  'Noto Serif CJK SC',
  'Noto Serif CJK TC',
  'AR PL UMing CN',
  'AR PL UKai CN',
  'LXGW WenKai',
];
export const HANDWRITTEN = ['Caveat', 'Dancing Script', 'Ma Shan Zheng', 'LXGW WenKai', 'Z003'];
const INTERFACE = ['Inter', 'Open Sans', 'Noto Sans', 'Roboto', 'Liberation Sans', 'Noto Sans CJK SC', 'Source Sans 3'];

export const hsl = (hue, saturation, lightness) =>
  `hsl(${Math.round(hue)} ${Math.round(saturation)}% ${Math.round(lightness)}%)`;

export function chooseFonts({ pick, chance }, chinese, scale) {
  const aliased = scale === 1 && chance(chinese ? 0.3 : 0.08);
  const han = aliased ? pick(ALIASED.slice(0, 2)) : pick(CHINESE);
  const stack = (first) => `'${first}','${han}','${pick(FALLBACKS)}'`;
  if (aliased) return { aliased, sans: stack(chinese ? han : 'Tahoma'), mono: stack(chinese ? han : ALIASED[3]) };
  return {
    aliased,
    sans: stack(pick(chance(0.6) ? INTERFACE : PROPORTIONAL)),
    mono: stack(chance(0.08) ? 'Victor Mono' : pick(MONOSPACED)),
  };
}

/** `tone(share)` is the grey that lies so far from the ground towards the ink. */
export function chooseTheme({ int, between, chance, weighted }, mood) {
  const dark = mood !== 'light';
  const hue = chance(0.6) ? int(200, 235) : int(0, 359);
  const saturation =
    mood === 'coloured'
      ? int(45, 90)
      : weighted([
          [5, 0],
          [4, int(5, 25)],
          [1, int(25, 60)],
        ]);
  const ground = {
    light: weighted([
      [6, 100],
      [3, int(93, 98)],
      [1, int(80, 92)],
    ]),
    dark: weighted([
      [1, 0],
      [5, int(7, 24)],
    ]),
    coloured: int(25, 50),
  }[mood];
  const ink = dark
    ? int(mood === 'dark' ? 72 : 95, 100)
    : weighted([
        [2, 0],
        [3, int(10, 35)],
      ]);
  const tone = (share) => hsl(hue, saturation, ground + (ink - ground) * share);
  const accentHue = chance(0.7) ? int(200, 225) : int(20, 330);
  return {
    dark,
    tone,
    ground: tone(0),
    ink: tone(1),
    muted: tone(between(0.35, 0.65)),
    line: tone(
      weighted([
        [5, between(0.08, 0.22)],
        [2, between(0.22, 0.5)],
        [0.6, 1],
      ]),
    ),
    accent: hsl(accentHue, int(60, 100), int(38, 60)),
    error: hsl(int(-8, 6), int(65, 100), int(45, 66)),
    colour: () => hsl(int(0, 359), int(35, 100), dark ? int(50, 78) : int(25, 50)),
    tint: () => hsl(int(0, 359), int(30, 100), dark ? int(14, 30) : int(78, 95)),
  };
}
