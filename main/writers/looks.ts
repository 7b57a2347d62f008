/** Words for colours, type and the paint of panels. */
import type { Box } from '../page/box.ts';
import { channelsOf, chromaOf, colourNameOf, fromHex } from '../page/colour.ts';
import type { Border, Panel } from '../page/design.ts';
import { bestOf, groupBy, sumOf } from '../page/statistics.ts';
import type { Colours, Line, Phrase } from '../page/text.ts';

/** A band behind a line of text is tinted faintly, and its hue is what it means. */
const TINTS = { pale: { darkestChannel: 170, chroma: 10 }, dark: { lightestChannel: 110, chroma: 20 } };

export function colourName(hex: string): string {
  const colour = fromHex(hex);
  const [channels, chroma] = [channelsOf(colour), chromaOf(colour)];
  const [low, high] = [Math.min(...channels), Math.max(...channels)];
  const pure = channels.reduce((sum, value) => (sum << 8) | Math.round((255 * (value - low)) / (chroma || 1)), 0);
  if (low >= TINTS.pale.darkestChannel && chroma >= TINTS.pale.chroma) return `pale ${colourNameOf(pure)}`;
  return high <= TINTS.dark.lightestChannel && chroma >= TINTS.dark.chroma
    ? `dark ${colourNameOf(pure)}`
    : colourNameOf(colour);
}

export const writeColour = (hex: string): string => `${colourName(hex)} ${hex}`;

export const writeBox = ({ x, y, width, height }: Box): string => `[${[x, y, width, height].map(Math.round).join()}]`;

function writeBorder({ colour, thickness, sides }: Border): string {
  return `${Math.max(1, Math.round(thickness))}px ${writeColour(colour)}${sides ? ` (${sides.join(', ')})` : ''}`;
}

export function writePaint({ fill, border, radius, shadow, over }: Panel): string {
  return [
    writeColour(fill),
    border && `border ${writeBorder(border)}`,
    radius && `radius ${Math.round(radius)}`,
    shadow && 'shadow',
    over && (over === 'panels' ? 'lies on top, and hides what is under it' : 'a modal dialog over the dimmed page'),
  ]
    .filter(Boolean)
    .join(', ');
}

export interface Look extends Partial<Colours> {
  size?: number;
  bold?: boolean;
}

/** That of most of the characters. */
export function lookOf(lines: Line[]): Look {
  type Part = Omit<Phrase, 'colours'> & Pick<Line, 'colours'>;
  const parts = lines.flatMap((line): Part[] => line.phrases ?? [{ ...line, at: 0, end: line.text.length }]);
  const usual = <Value>(valueOf: (part: Part) => Value): Value | undefined =>
    bestOf(groupBy(parts, valueOf), ([, group]) => sumOf(group, ({ at, end }) => end - at))?.[0];
  return {
    size: usual(({ size }) => size && Math.round(size)),
    bold: usual(({ bold }) => bold),
    ink: usual(({ colours }) => colours?.ink),
    background: usual(({ colours }) => colours?.background),
  };
}

/** Leaves out what is as `usual`. */
export function writeLook({ size, bold, ink, background }: Look, usual: Look = {}): string {
  return [
    size && size !== usual.size && `${size}px`,
    bold && 'bold',
    ink && ink !== usual.ink && writeColour(ink),
    background && background !== usual.background && `on ${writeColour(background)}`,
  ]
    .filter(Boolean)
    .join(' ');
}
