/** What a model is shown of a page: PNG or JPEG pictures of a size that it takes. */
import { fromPixels } from '../documents/images/pixels.ts';
import { type Box, holdsCentreOf } from '../page/box.ts';
import type { EncodedPicture, Pixels } from '../page/pixels.ts';
import { isUnplaced, type ReadPage } from '../protocol/page-result.ts';
import { backdropOf, type PagePicture, placePicture } from './page-picture.ts';
import { planPieces } from './view-pieces.ts';

/** Some models crash on a picture smaller than a few of their patches. */
const SHORTEST_SIDE = 112;
/** Only photos and scans come out larger as PNG, and they lose nothing that matters as JPEG. */
const LARGEST_PNG_BYTES = 1_000_000;
const JPEG_QUALITY = 88;
/** The spread of a channel, out of 255, within which a picture shows nothing. */
const FLAT_RANGE = 6;

export interface ModelView {
  page: ReadPage;
  picture: EncodedPicture;
  /** Which part of the page this is; empty for the whole. */
  caption: string;
  /** The built-in reading of this part, for the checks. It is never sent. */
  text: string;
}

function isFlat(rgb: Uint8Array): boolean {
  return rgb.every((value, at) => Math.abs(value - rgb[at % 3]) <= FLAT_RANGE);
}

/** Undefined where the piece shows nothing. */
async function encode(
  pixels: Pixels,
  piece: Box,
  scale: number,
  maxSide: number,
  backdrop: number,
): Promise<EncodedPicture | undefined> {
  const [width, height] = [piece.width, piece.height].map((side) =>
    Math.min(maxSide, Math.max(1, Math.round(side * scale))),
  );
  const [right, bottom] = [width, height].map((side) => Math.max(0, SHORTEST_SIDE - side));
  const grey = { r: backdrop, g: backdrop, b: backdrop };
  const rgb = await fromPixels(pixels)
    .extract({ left: piece.x, top: piece.y, width: piece.width, height: piece.height })
    .flatten({ background: grey })
    .resize(width, height, { fit: 'fill' })
    .toColourspace('srgb')
    .raw()
    .toBuffer();
  if (isFlat(rgb)) return undefined;
  const corner = { r: rgb[0], g: rgb[1], b: rgb[2] };
  const padded = fromPixels({ data: rgb, width, height, channels: 3 }).extend({ right, bottom, background: corner });
  const png = await padded.clone().png().toBuffer();
  const isSmall = png.length <= LARGEST_PNG_BYTES;
  const bytes = isSmall ? png : await padded.jpeg({ quality: JPEG_QUALITY }).toBuffer();
  return {
    mediaType: isSmall ? 'image/png' : 'image/jpeg',
    base64: bytes.toString('base64'),
    width: width + right,
    height: height + bottom,
  };
}

async function piecesOf(
  { pixels, lines }: PagePicture,
  maxSide: number,
): Promise<Pick<ModelView, 'picture' | 'text'>[]> {
  const { scale, pieces } = planPieces(
    pixels.width,
    pixels.height,
    lines.map((line) => line.box),
    maxSide,
  );
  const backdrop = backdropOf(pixels);
  const shown = [];
  for (const piece of pieces) {
    const picture = await encode(pixels, piece, scale, maxSide, backdrop);
    const text = lines
      .filter((line) => holdsCentreOf(piece, line.box))
      .map((line) => line.text)
      .join('\n');
    if (picture) shown.push({ picture, text });
  }
  return shown;
}

export async function viewsOf(
  page: ReadPage,
  pictures: Pixels[],
  region: Box | undefined,
  maxSide: number,
): Promise<ModelView[]> {
  const views: ModelView[] = [];
  for (const [index, pixels] of pictures.entries()) {
    const pieces = await piecesOf(placePicture(pixels, page, region), maxSide);
    views.push(
      ...pieces.map((piece, place) => {
        if (isUnplaced(page)) return { ...piece, page, caption: `picture ${index + 1} of a ${page.method}` };
        const caption = `piece ${place + 1} of ${pieces.length} of one picture, cut left to right and then top to bottom`;
        return { ...piece, page, caption: pieces.length > 1 ? caption : '' };
      }),
    );
  }
  return views;
}
