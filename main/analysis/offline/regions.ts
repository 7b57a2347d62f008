/** A page as regions: where each is, what it says and what colour it is. */
import { type Box, holdsCentreOf, padded, scaled, union, wholeOf } from '../../page/box.ts';
import { apart, hasHue, nameOf } from '../../page/colour.ts';
import type { Line } from '../../page/text.ts';
import { flatten, ownLines } from '../../page/tree.ts';
import type { ReadPage } from '../../protocol/page-result.ts';
import type { PagePicture } from '../../reading/page-picture.ts';
import { qrCodesIn } from '../../reading/qr-codes.ts';
import { describe } from '../../writers/detailed.ts';
import { writeElement } from '../../writers/page-text.ts';
import { type ColourAt, colourReader, describeColour, paletteOf, SAME_COLOUR, samplesOf } from './colours.ts';
import { rolesOf } from './line-roles.ts';
import type { Survey } from './survey.ts';

/** Ink is what lies at least this far towards the strongest contrast, which leaves out anti-aliased edges. */
const SOLID_INK = 0.75;
/** A line is of one colour where this much of its ink is. */
const ONE_COLOUR = 0.7;
const MAIN_COLOURS = { most: 4, leastShare: 0.04 };
const SPANS_THE_PAGE = 0.7;
const WIDTH_WITH_QUIET_ZONE = 1.2;

export interface Region {
  kind: 'text' | 'code' | 'table' | 'graphic' | 'qr-code';
  position: string;
  box: Box;
  colours: string;
  text: string;
  /** Lines in a colour of their own, such as an error in red. */
  highlights?: { colour: string; text: string }[];
}

function positionOf(box: Box, whole: Box): string {
  const place = (start: number, length: number, total: number, names: string[]): string | undefined =>
    length >= total * SPANS_THE_PAGE
      ? undefined
      : names[Math.min(2, Math.max(0, Math.floor(((start + length / 2) / total) * 3)))];
  const down = place(box.y, box.height, whole.height, ['top', 'middle', 'bottom']);
  const across = place(box.x, box.width, whole.width, ['left', 'centre', 'right']);
  return [down, across].filter(Boolean).join(' ').replace('middle centre', 'centre') || 'whole area';
}

function inkOf(colourAt: ColourAt, box: Box): { background: number; ink: number; share: number } {
  const samples = samplesOf(colourAt, padded(box, 2));
  const [{ colour: background }] = paletteOf(samples);
  const strongest = samples.reduce((most, sample) => Math.max(most, apart(sample, background)), 0);
  const [{ colour: ink, share }] = paletteOf(
    samples.filter((sample) => apart(sample, background) >= strongest * SOLID_INK),
    nameOf,
  );
  return { background, ink, share };
}

function coloursOf(own: Line[], inkIn: (box: Box) => ReturnType<typeof inkOf>): Pick<Region, 'colours' | 'highlights'> {
  const lines = own.map((line) => ({
    ...line,
    ...inkIn(line.box),
  }));
  const [{ colour: ink }] = paletteOf(
    lines.map((line) => line.ink),
    nameOf,
  );
  const [{ colour: background }] = paletteOf(lines.map((line) => line.background));
  // The colours of source code are only its syntax.
  const roles = rolesOf(lines.map((line) => line.text));
  const highlights = lines.flatMap((line, index) => {
    const ownInk =
      roles[index] !== 'code' && hasHue(line.ink) && line.share >= ONE_COLOUR && nameOf(line.ink) !== nameOf(ink);
    const ownBackground = hasHue(line.background) && nameOf(line.background) !== nameOf(background);
    if (ownBackground) return [{ colour: `${nameOf(line.ink)} on ${nameOf(line.background)}`, text: line.text }];
    return ownInk ? [{ colour: nameOf(line.ink), text: line.text }] : [];
  });
  return {
    colours: `${describeColour(ink)} on ${describeColour(background)}`,
    highlights: highlights.length > 0 ? highlights : undefined,
  };
}

/** A drawing of thin lines would be nearly all background. */
function mainColoursOf(colourAt: ColourAt, box: Box, background: number): string {
  const samples = samplesOf(colourAt, box);
  const drawn = samples.filter((sample) => apart(sample, background) > SAME_COLOUR);
  const main = paletteOf(drawn.length > 0 ? drawn : samples, nameOf).filter(
    ({ share }) => share >= MAIN_COLOURS.leastShare,
  );
  return main
    .slice(0, MAIN_COLOURS.most)
    .map(({ colour }) => describeColour(colour))
    .join(', ');
}

/** Text in reading order, then codes and graphics. */
export async function regionsOf(
  page: ReadPage,
  picture: PagePicture,
  { graphics, background }: Survey,
): Promise<Region[]> {
  const { pixels, toPage, toPicture } = picture;
  const colourAt = colourReader(pixels);
  const placed = (box: Box): Pick<Region, 'position' | 'box'> => ({
    position: positionOf(box, wholeOf(pixels)),
    box: scaled(toPage(box), 1),
  });
  const codes = await qrCodesIn(pixels, graphics);
  const isCode = (box: Box): boolean => codes.some((code) => holdsCentreOf(code.box, box));
  // OCR may take a code's squares for letters.
  const isMisreadCode = ({ box }: Line): boolean =>
    codes.some(
      (code) =>
        holdsCentreOf(code.box, toPicture(box)) && toPicture(box).width <= code.box.width * WIDTH_WITH_QUIET_ZONE,
    );
  return [
    ...flatten(page.elements).flatMap((whole): Region[] => {
      if (whole.kind !== 'text' && whole.kind !== 'code' && whole.kind !== 'heading' && whole.kind !== 'table') {
        const { name, about, body } = describe(whole);
        const text = [name, about, body].filter(Boolean).join('\n');
        return [{ kind: 'text', ...placed(toPicture(whole.box)), colours: '', text }];
      }
      const element =
        'lines' in whole ? { ...whole, lines: whole.lines.filter((line) => !isMisreadCode(line)) } : whole;
      const lines = ownLines(element);
      if (lines.length === 0) return [];
      const box = toPicture(lines.map((line) => line.box).reduce(union));
      return [
        {
          kind: element.kind === 'heading' ? 'text' : element.kind,
          ...placed(box),
          ...coloursOf(lines, (place) => inkOf(colourAt, toPicture(place))),
          text: writeElement(element),
        },
      ];
    }),
    ...codes.map(({ box, text }): Region => ({
      kind: 'qr-code',
      ...placed(box),
      colours: mainColoursOf(colourAt, box, background.colour),
      text,
    })),
    ...graphics
      .filter((box) => !isCode(box))
      .map((box): Region => ({
        kind: 'graphic',
        ...placed(box),
        colours: mainColoursOf(colourAt, box, background.colour),
        text: '',
      })),
  ];
}
