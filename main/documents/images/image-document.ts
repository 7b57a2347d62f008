import { areaOf, type Box, scaled } from '../../page/box.ts';
import type { Pixels } from '../../page/pixels.ts';
import { messageOf, SightbridgeError } from '../../protocol/errors.ts';
import type { KeyFrames, PagedDocument, SourcePage, PageCrop } from '../document.ts';
import { type ImageFormat, unsupported } from '../format.ts';
import { checkPages, checkPixels, WORKING_PIXELS } from '../limits.ts';
import { openAnimatedPng } from './animated-png.ts';
import { openCommonFormat } from './common-formats.ts';
import type { Decoder, Frame } from './decoder.ts';
import { keyFramesOf, smallFrames } from './key-frames.ts';
import { toPixels } from './pixels.ts';
import { openTiff } from './tiff.ts';

/** An image up to this wide, or this tall, may be a scrolling screenshot, which has no detail to spare. */
const WIDEST_SCREEN = 5120;
const ANIMATED: ImageFormat[] = ['PNG', 'GIF', 'WebP'];
const OUT_OF_MEMORY = /out of memory|allocation failed|insufficient memory/i;
const UNKNOWN_CODING =
  /compression.{0,40}(?:not configured|not implemented|not been built)|unsupported (?:codec|JPEG (?:process|data precision))|arithmetic coding/i;

async function openDecoder(bytes: Uint8Array, format: ImageFormat): Promise<Decoder> {
  if (format === 'HEIC') return (await import('./heic.ts')).openHeic(bytes);
  if (format === 'BMP') return (await import('./bmp.ts')).openBmp(bytes);
  if (format === 'TIFF') return openTiff(bytes);
  return (format === 'PNG' && openAnimatedPng(bytes)) || openCommonFormat(bytes);
}

/** A decoder's own words mean nothing to a user, but they tell a sound file that is beyond us from a damaged one. */
async function decoding<Value>(format: ImageFormat, work: Promise<Value>): Promise<Value> {
  try {
    return await work;
  } catch (error) {
    const complaint = messageOf(error);
    if (OUT_OF_MEMORY.test(complaint)) {
      const fix = 'Close other programs, or save the image at a lower resolution.';
      throw new SightbridgeError('out_of_memory', `There is not enough memory to open the ${format} image.`, fix);
    }
    if (UNKNOWN_CODING.test(complaint))
      throw unsupported(`a ${format} image in a rare kind of compression`, 'Save it again as a PNG.');
    throw new SightbridgeError(
      'corrupt_image',
      `The ${format} image is damaged or cut short.`,
      'Save, copy or download it again.',
    );
  }
}

function zoomFor(box: Box, wanted: number): number {
  const affordable = Math.max(Math.sqrt(WORKING_PIXELS / areaOf(box)), WIDEST_SCREEN / Math.min(box.width, box.height));
  return Math.min(1, wanted, affordable);
}

async function render(frame: Frame, { box, zoom }: PageCrop): Promise<Pixels> {
  const image = await frame.decode();
  if (areaOf(box) < areaOf(frame)) image.extract({ left: box.x, top: box.y, width: box.width, height: box.height });
  const { width, height } = scaled(box, zoom);
  return toPixels(zoom === 1 ? image : image.resize(width, height, { fit: 'fill' }));
}

export async function openImage(bytes: Uint8Array, format: ImageFormat): Promise<PagedDocument> {
  const decoder = await decoding(format, openDecoder(bytes, format));
  const animated = decoder.count > 1 && ANIMATED.includes(format);
  const pageCount = decoder.count;
  checkPages(pageCount);
  async function keyFrames(pause: () => Promise<void>): Promise<KeyFrames> {
    const { width, height } = await decoding(format, decoder.frame(0));
    checkPixels(width, height);
    return keyFramesOf(await decoding(format, smallFrames(decoder)), pause);
  }
  return {
    format: animated ? 'animation' : 'image',
    bytes,
    pageCount,
    notices: [],
    ...(animated && { keyFrames }),
    contents: () => [],
    async withPage(number, work) {
      const frame = await decoding(format, decoder.frame(number - 1));
      const { width, height } = frame;
      checkPixels(width, height);
      const page: SourcePage = { width, height, zoomFor, render: (crop) => decoding(format, render(frame, crop)) };
      return work(page);
    },
    close: () => decoder.close?.(),
  };
}
