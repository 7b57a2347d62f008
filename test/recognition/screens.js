/** Renders a few lines in a given typeface, and reads them with the built-in engine. */
import sharp from 'sharp';
import { afterAll } from 'vitest';
import { createOcr } from '../../main/perception/ocr.ts';
import { renderScreens } from '../corpus/corpus.js';
import { codeHtml, escaped, THEMES } from '../corpus/look.js';
import { needProgram } from '../support/needs.js';
import { withText } from '../support/page-model.js';

const LOOK = {
  theme: THEMES[0],
  size: 14,
  scale: 1,
  leading: 1.5,
  ligatures: false,
  mono: 'DejaVu Sans Mono',
  text: 'Liberation Sans',
  chinese: 'Noto Sans CJK SC',
};

const screen = (html, lines, look) => ({ html, text: lines.join('\n'), look: { ...LOOK, ...look } });
export const terminal = (lines, look) => screen(codeHtml(lines), lines, look);
export const prose = (lines, look) => screen(lines.map(escaped).join('<br>'), lines, { theme: THEMES[4], ...look });

export async function pixelsOf(image) {
  const {
    data,
    info: { width, height, channels },
  } = await image.raw().toBuffer({ resolveWithObject: true });
  return { data, width, height, channels };
}

/** Renders all the named screens at the first call. Gives a function from a name to its picture, as a sharp image. */
export function gallery(screens) {
  let rendered;
  return async (context, name) => {
    needProgram(context, 'chromium');
    rendered ??= renderScreens(Object.entries(screens).map(([key, value]) => ({ ...value, name: key })));
    return sharp((await rendered).screens.find((other) => other.name === name).path);
  };
}

/** One engine for a whole test file. Gives a function from a sharp image to its reading. */
export function reader(findWeights = () => undefined) {
  let ocr;
  afterAll(async () => (await ocr)?.release());
  return async (image) =>
    withText(await (await (ocr ??= Promise.resolve(findWeights()).then(createOcr))).read(await pixelsOf(image)));
}

export const linesOf = (reading) => reading.lines;
export const codesOf = (reading) => reading.notices.map((notice) => notice.code);
/** Without the fence that marks code. */
export const textOf = (reading) =>
  reading.text
    .split('\n')
    .filter((line) => line && !line.startsWith('```'))
    .join('\n');
