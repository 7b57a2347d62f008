/** Tells a highlighter's stroke from the other tints behind text. */
import { channelsOf, chromaOf, hueOf } from '../../page/colour.ts';
import { heightOf, widthOf } from '../../page/rect.ts';
import { looksLikeCode } from '../findings/tokens.ts';
import type { Tint } from '../styles/tints.ts';

/** In degrees. A badge or a warning is nearer to orange. */
const LEMON = { from: 50, to: 75 };
/** A pressed button of a toolbar is paler. */
const LEAST_STRENGTH = 70;
const NEON = { brightest: 228, chroma: 95 };

export function isHighlighter(tint: Tint): boolean {
  const { colour, hue, text, strength, isPartOfLine, isRagged } = tint;
  const height = heightOf(text) / text.text.split('\n').length;
  // A program's band runs on to the edge of its pane.
  if (
    tint.isFramed ||
    Math.min(strength, chromaOf(colour)) < LEAST_STRENGTH ||
    widthOf(tint) > 1.3 * widthOf(text) + 4 * height
  )
    return false;
  if (hue === 'yellow' && hueOf(colour) >= LEMON.from && hueOf(colour) <= LEMON.to) return true;
  if (hue === 'blue' && hueOf(colour) > 200) return false;
  const isNeon = Math.max(...channelsOf(colour)) >= NEON.brightest && chromaOf(colour) >= NEON.chroma;
  const isOnPaper = Math.min(...channelsOf(tint.around)) > 200 && !tint.hasLightText;
  return isOnPaper && (isRagged || (isNeon && isPartOfLine && !text.segments.some(looksLikeCode)));
}
