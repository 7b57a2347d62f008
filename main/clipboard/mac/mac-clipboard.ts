/** The clipboard of macOS. NSPasteboard crashes when two threads use it, so every call is made on the main one. */
import { watchCounter } from '../change-counter.ts';
import type { CopiedImage, Offer, SystemClipboard } from '../system-clipboard.ts';
import {
  fromNsArray,
  fromNsData,
  fromNsString,
  type Id,
  method,
  toNsData,
  toNsString,
  withPool,
} from './objective-c.ts';

/** By media type, lossless first. */
const IMAGE_TYPES: Record<string, string> = {
  'image/png': 'public.png',
  'image/tiff': 'public.tiff',
  'image/jpeg': 'public.jpeg',
  'image/heic': 'public.heic',
  'image/gif': 'com.compuserve.gif',
};
const TEXT = 'public.utf8-plain-text';
const FILE_URL = 'public.file-url';

const generalPasteboard = method('generalPasteboard', 'void *');
const changeCount = method<number>('changeCount', 'intptr_t');
const typesOf = method('types', 'void *');
const itemsOf = method('pasteboardItems', 'void *');
const dataForType = method('dataForType:', 'void *', 'void *');
const stringForType = method('stringForType:', 'void *', 'void *');
const clearContents = method<number>('clearContents', 'intptr_t');
const setData = method<boolean>('setData:forType:', 'bool', 'void *', 'void *');
const urlWithString = method('URLWithString:', 'void *', 'void *');
const filePathUrl = method('filePathURL', 'void *');
const pathOf = method('path', 'void *');

function withPasteboard<Value>(work: (pasteboard: Id) => Value): Value {
  return withPool(() => work(generalPasteboard('NSPasteboard')));
}

async function offer(): Promise<Offer> {
  const formats = withPasteboard((board) => fromNsArray(typesOf(board)).flatMap((type) => fromNsString(type) ?? []));
  return {
    formats,
    hasText: formats.includes(TEXT),
    hasImage: Object.values(IMAGE_TYPES).some((type) => formats.includes(type)),
    hasFiles: formats.includes(FILE_URL),
  };
}

async function read(type: string): Promise<Buffer | undefined> {
  return withPasteboard((board) => fromNsData(dataForType(board, toNsString(type))));
}

async function readImage({ formats }: Offer): Promise<CopiedImage | undefined> {
  const mediaType = Object.keys(IMAGE_TYPES).find((name) => formats.includes(IMAGE_TYPES[name]));
  const bytes = mediaType && (await read(IMAGE_TYPES[mediaType]));
  return bytes ? { bytes, mediaType } : undefined;
}

/** Finder copies `file:///.file/id=…`, which only NSURL can turn into a path. */
function pathOfItem(item: Id): string | null {
  const address = stringForType(item, toNsString(FILE_URL));
  return address ? fromNsString(pathOf(filePathUrl(urlWithString('NSURL', address)))) : null;
}

async function write(type: string, bytes: Uint8Array): Promise<void> {
  withPasteboard((board) => {
    clearContents(board);
    if (!setData(board, toNsData(bytes), toNsString(type))) throw new Error('macOS refused the copy.');
  });
}

/** The count goes up when a program clears the pasteboard, which may be well before it has its picture ready. */
function changeMark(board: Id): string {
  return `${changeCount(board)} ${fromNsArray(typesOf(board)).length}`;
}

export const macClipboard: SystemClipboard = {
  offer,
  read,
  readImage,
  readFiles: async () =>
    withPasteboard((board) => fromNsArray(itemsOf(board)).flatMap((item) => pathOfItem(item) ?? [])),
  writeImage: ({ bytes, mediaType }) => write(IMAGE_TYPES[mediaType], bytes),
  writeText: (text) => write(TEXT, Buffer.from(text)),
  watch: (onCopy) => watchCounter(() => withPasteboard(changeMark), onCopy),
  close: () => {},
};
