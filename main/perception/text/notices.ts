import { UNREADABLE } from '../../page/characters.ts';
import { colourDistance } from '../../page/colour.ts';
import type { Notice } from '../../page/notice.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import type { ReadSegment } from './segments.ts';

const BLANK: Notice = {
  code: 'blank',
  message: 'The page is blank.',
  fix: 'If it should show something, capture or scan it again.',
};
const NO_TEXT: Notice = {
  code: 'no_text',
  message:
    'No text was found in the picture. The built-in engine reads text only, and cannot describe what a picture shows.',
  fix: 'For a description, use a vision engine (`sightbridge engine add`).',
};
const FOREIGN_SCRIPT: Notice = {
  code: 'foreign_script',
  message: `Some text is in a script that the built-in engine cannot read, and stands as ${UNREADABLE}. It reads Chinese and Latin letters.`,
  fix: 'Use a vision engine, or name a folder with PP-OCR weights for that script in the settings.',
};
const UNREADABLE_INK: Notice = {
  code: 'unreadable_ink',
  message: `Some marks could not be read, and stand as ${UNREADABLE}.`,
  fix: 'Do not guess them. If they matter, capture that part larger or use a vision engine.',
};

const SAMPLES = 400_000;
/** A scanned blank sheet has grain and a little dust. */
const GRAIN = 20;
const DUST = 0.0005;

function isBlank(pixels: Pixels): boolean {
  const count = pixels.width * pixels.height;
  const stride = Math.max(1, count / SAMPLES + Math.SQRT1_2);
  const paper = colourAt(pixels, (pixels.height >> 1) * pixels.width + (pixels.width >> 1));
  let marked = 0;
  for (let at = 0; at < count; at += stride)
    if (colourDistance(colourAt(pixels, Math.floor(at)), paper) > GRAIN) marked++;
  return marked <= (DUST * count) / stride;
}

export function noticesFor(segments: ReadSegment[], pixels: Pixels): Notice[] {
  if (segments.length === 0) return [{ ...(isBlank(pixels) ? BLANK : NO_TEXT) }];
  const notices: Notice[] = [];
  if (segments.some(({ foreignScript }) => foreignScript)) notices.push({ ...FOREIGN_SCRIPT });
  if (segments.some(({ text, foreignScript }) => !foreignScript && text.includes(UNREADABLE)))
    notices.push({ ...UNREADABLE_INK });
  return notices;
}
