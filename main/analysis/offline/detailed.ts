/** The depth `detailed` without a model: each region with its position, text and colours. */
import { nameOf } from '../../page/colour.ts';
import type { Pixels } from '../../page/pixels.ts';
import { formatRegion } from '../../protocol/field-values.ts';
import type { ReadPage } from '../../protocol/page-result.ts';
import type { AnalysisRequest } from '../../protocol/request.ts';
import { backdropOf, type PagePicture } from '../../reading/page-picture.ts';
import { writePage } from '../../writers/page-text.ts';
import { joinPages } from '../../writers/pages.ts';
import { describeColour, isMostlyClear } from './colours.ts';
import { type Region, regionsOf } from './regions.ts';
import type { Survey } from './survey.ts';

const SHARE_OF_A_BACKGROUND = 0.25;
const KIND_NAMES: Record<Region['kind'], string> = {
  'text': 'Text',

  'code': 'Code or terminal text',
  'table': 'Table',
  'qr-code': 'QR code',
  'graphic': 'Graphic that OCR cannot describe',
};

export interface Layout {
  background: string;
  regions: Region[];
}

function backgroundOf(pixels: Pixels, { background }: Survey): string {
  if (isMostlyClear(pixels)) return `transparent (taken as ${nameOf(backdropOf(pixels) * 0x010101)})`;
  return background.share >= SHARE_OF_A_BACKGROUND ? describeColour(background.colour) : 'of many colours';
}

export async function layoutOf(page: ReadPage, picture: PagePicture, found: Survey): Promise<Layout> {
  return { background: backgroundOf(picture.pixels, found), regions: await regionsOf(page, picture, found) };
}

function describeRegion({ kind, position, box, colours, text, highlights = [] }: Region, index: number): string {
  return [
    `### ${index + 1}. ${KIND_NAMES[kind]}, ${position} (region ${formatRegion(box)}): ${colours}`,
    ...(text ? [kind === 'qr-code' ? `Decodes to: ${text}` : text] : []),
    ...highlights.map((line) => `(In ${line.colour}: ${line.text})`),
  ].join('\n');
}

function describePage({ width, height }: ReadPage, { background, regions }: Layout): string {
  const count = `${regions.length || 'no'} ${regions.length === 1 ? 'region' : 'regions'}`;
  return [
    `Layout: ${width} × ${height} pixels, mostly ${background}, with ${count}.`,
    ...regions.map(describeRegion),
  ].join('\n\n');
}

/** A page without a layout, such as a notebook, is given as its text. */
export function formatDetailed(
  pages: ReadPage[],
  layouts: Map<ReadPage, Layout>,
  { outputFormat }: AnalysisRequest,
): string {
  if (outputFormat === 'json') {
    const described = pages.map((page) => ({
      page: page.number,
      width: page.width,
      height: page.height,
      ...(layouts.get(page) ?? { text: writePage(page) }),
    }));
    return JSON.stringify({ pages: described }, null, 2);
  }
  return joinPages(
    pages.map((page) => {
      const layout = layouts.get(page);
      return { ...page, text: layout ? describePage(page, layout) : writePage(page) };
    }),
  );
}
