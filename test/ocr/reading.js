/** Renders screens and reads them with the real engine, in this process. */
import { distance } from 'fastest-levenshtein';
import sharp from 'sharp';
import { afterAll, beforeAll } from 'vitest';
import { toPixels } from '../../main/documents/images/pixels.ts';
import { createOcr } from '../../main/perception/ocr.ts';
import { renderScreens } from '../corpus/corpus.js';
import { THEMES } from '../corpus/look.js';
import { needProgram } from '../support/needs.js';
import { withText } from '../support/page-model.js';

const BASE = {
  size: 15,
  scale: 1,
  leading: 1.5,
  ligatures: false,
  mono: 'DejaVu Sans Mono',
  text: 'DejaVu Sans',
  chinese: 'Noto Sans CJK SC',
};
export const LOOKS = {
  dark: { ...BASE, theme: THEMES[0] },
  light: { ...BASE, theme: THEMES[4], size: 14, mono: 'JetBrains Mono', text: 'Open Sans' },
  retina: { ...BASE, theme: THEMES[4], size: 14, scale: 2 },
  faint: { ...BASE, theme: THEMES[7] },
};

/** Gives `read(path or bytes, signal)`, with the models loaded once for the file. */
export function useOcr() {
  let ocr;
  beforeAll(async () => {
    ocr = await createOcr();
  });
  afterAll(() => ocr.release());
  return async (source, signal) =>
    withText(await ocr.read(await toPixels(sharp(source)), async () => signal?.throwIfAborted()));
}

/** Gives `pictureOf(context, name, look)`. All are rendered together on first use. */
export function useScreens(screens, looks) {
  let rendering;
  return async (context, name, look = looks[0]) => {
    needProgram(context, 'chromium');
    rendering ??= renderScreens(
      looks.flatMap((each) =>
        Object.entries(screens).map(([key, screen]) => ({ ...screen, name: `${key}-${each}`, look: LOOKS[each] })),
      ),
    );
    return (await rendering).screens.find((screen) => screen.name === `${name}-${look}`).path;
  };
}

const withoutTableMarks = (text) =>
  text.replaceAll(/^\|( --- \|)+$/gm, '').replaceAll(/^\|.*\|$/gm, (line) => line.replaceAll('|', ' '));
export const folded = (text) =>
  withoutTableMarks(text)
    .normalize('NFKC')
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/ (?=\p{Script=Han})|(?<=\p{Script=Han}) /gu, '')
    .trim();

/** The share of characters that are wrong, missing, extra or out of order. */
export const errorRate = (found, expected) => distance(folded(found), folded(expected)) / folded(expected).length;

export const noticeCodes = ({ notices }) => notices.map(({ code }) => code);
