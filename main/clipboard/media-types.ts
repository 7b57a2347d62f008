/** X11 and Wayland both name formats by media type. */
import type { CopiedImage, Offer, SystemClipboard } from './system-clipboard.ts';

/** Lossless first. */
const IMAGE_FORMATS = [
  'image/png',
  'image/bmp',
  'image/tiff',
  'image/webp',
  'image/jpeg',
  'image/gif',
  'image/avif',
  'image/heic',
];
const TEXT_FORMAT = /^(?:UTF8_STRING|STRING|TEXT|text\/plain(?:;.*)?)$/;
const FILE_LIST = 'text/uri-list';

/** The reading half of a clipboard, from its two plain operations. */
export function readByMediaType(
  listFormats: () => Promise<string[]>,
  read: (format: string) => Promise<Buffer | undefined>,
): Pick<SystemClipboard, 'offer' | 'read' | 'readImage' | 'readFiles'> {
  async function offer(): Promise<Offer> {
    const formats = await listFormats();
    return {
      formats,
      hasText: formats.some((format) => TEXT_FORMAT.test(format)),
      hasImage: formats.some((format) => IMAGE_FORMATS.includes(format)),
      hasFiles: formats.includes(FILE_LIST),
    };
  }

  async function readImage({ formats }: Offer): Promise<CopiedImage | undefined> {
    const mediaType = IMAGE_FORMATS.find((format) => formats.includes(format));
    const bytes = mediaType && (await read(mediaType));
    return bytes ? { bytes, mediaType } : undefined;
  }

  return { offer, read, readImage, readFiles: async () => String((await read(FILE_LIST)) ?? '').split(/[\r\n\0]+/) };
}
