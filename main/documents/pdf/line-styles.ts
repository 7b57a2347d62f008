/** Changes of size, height and colour within a line. MuPDF's HTML is the only quick way to them. */
import type { StructuredText } from 'mupdf';
import { asRaised } from '../raised.ts';

export interface StyledStretch {
  /** In code points. */
  length: number;
  points: number;
  raised: boolean;
  /** Also true of spaces, which look the same in any weight. */
  bold: boolean;
  dark: boolean;
}

const STRETCH = /(<sup>)?((?:<(?:tt|b|i)>)*)<span [^>]*font-size:([\d.]+)pt([^>]*)>([^<]*)/g;
const DARK = /color:#..[0-9a]/;
const LARGEST_SUPERSCRIPT = 0.9;

export function stretchesOf(text: StructuredText): StyledStretch[][] {
  return text
    .asHTML(0)
    .split('<p ')
    .slice(1)
    .map((line) =>
      [...line.matchAll(STRETCH)].map(([, raised, faces, points, style, escaped]) => ({
        length: escaped.replace(/&[^;]+;/g, '&').length,
        points: Number(points),
        raised: raised !== undefined,
        bold: faces.includes('<b>') || !escaped.trim(),
        dark: DARK.test(style),
      })),
    );
}

/** Ten to the sixth must not read as 106, nor a footnote's number as the last digit of an amount. */
export function withSuperscripts(text: string, stretches: StyledStretch[]): string {
  if (!stretches.some(({ raised }) => raised)) return text;
  const characters = [...text];
  let levelPoints = 0;
  return (
    stretches
      .map(({ length, points, raised }) => {
        const piece = characters.splice(0, length).join('');
        if (!raised && piece.trim()) levelPoints = points;
        return raised && points < LARGEST_SUPERSCRIPT * levelPoints ? asRaised(piece) : piece;
      })
      .join('') + characters.join('')
  );
}
