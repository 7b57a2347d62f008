/** A Jupyter notebook as its cells' text, with each image where it is shown. */
import { stripVTControlCharacters } from 'node:util';
import * as z from 'zod/mini';
import type { Element } from '../page/elements.ts';
import { decodeText } from '../protocol/decode-text.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import type { Outline } from '../protocol/result.ts';
import type { FlowDocument, Part } from './document.ts';
import { unsupported } from './format.ts';
import { MAX_NOTEBOOK_BYTES } from './limits.ts';
import { frame, isImage, NOWHERE, verbatimLines } from './parts.ts';

const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'image/gif', 'image/bmp'];
const TEXT_TYPES = ['text/markdown', 'text/plain', 'text/latex', 'text/html'];
/** Base64 that a tool has wrapped goes on after each line of 60 characters or more. */
const DATA_URI = /data:([\w.+-]{1,40}\/[\w.+-]{1,100})[\w;=-]{0,40};base64,((?:[\w+/]{60,80}\r?\n)*[\w+/]*=*)/g;
const REPAIR = 'Open it in Jupyter and save it again, or restore it from version control.';

const multiline = z.pipe(
  z.union([z.string(), z.array(z.string())]),
  z.transform((lines) => [lines].flat().join('')),
);
const bundle = z.record(z.string(), z.unknown());
const outputSchema = z.object({
  text: z.optional(multiline),
  data: z.optional(bundle),
  ename: z.optional(z.string()),
  evalue: z.optional(z.string()),
  traceback: z.optional(z.array(z.string())),
});
const cellSchema = z.object({
  cell_type: z.string(),
  source: multiline,
  outputs: z.nullish(z.array(outputSchema)),
  attachments: z.nullish(z.record(z.string(), bundle)),
});
const notebookSchema = z.object({
  cells: z.array(cellSchema),
  metadata: z.catch(z.object({ language_info: z.object({ name: z.string().check(z.regex(/^[\w+#-]*$/)) }) }), {
    language_info: { name: '' },
  }),
});
type Cell = z.infer<typeof cellSchema>;

function parse(bytes: Uint8Array): z.infer<typeof notebookSchema> {
  if (bytes.length > MAX_NOTEBOOK_BYTES) {
    const message = `The notebook is larger than the limit of ${MAX_NOTEBOOK_BYTES / 2 ** 20} MB.`;
    throw new SightbridgeError('file_too_large', message, 'Clear some of its outputs, or split it.');
  }
  const damaged = (cause: string): SightbridgeError => new SightbridgeError('corrupt_notebook', cause, REPAIR);
  const text = decodeText(bytes);
  if (!/"(?:cells|nbformat)"/.test(text)) throw unsupported('JSON text but not a Jupyter notebook');
  let stored: { worksheets?: unknown };
  try {
    stored = JSON.parse(text);
  } catch {
    throw damaged('The notebook is not valid JSON: it is cut short, or was edited or merged badly.');
  }
  if (stored.worksheets) throw unsupported('a notebook in the old format 3', REPAIR);
  const parsed = notebookSchema.safeParse(stored);
  if (!parsed.success) throw damaged(`The notebook is damaged at ${parsed.error.issues[0].path.join('.')}.`);
  return parsed.data;
}

function listing(part: 'input' | 'output', text: string, language: string): Element {
  return { kind: 'code', part, language, box: NOWHERE, lines: verbatimLines(text.replace(/^\n+/, '').trimEnd()) };
}

function prose(text: string, cellType: string): Element {
  const lines = verbatimLines(text.trimEnd());
  return { kind: 'text', ...(cellType === 'markdown' && { part: 'markdown' }), box: NOWHERE, lines };
}

/** It gets its number once all are known. */
function imageOf(base64: string, cell: number): Part {
  return { kind: 'image', name: `Image in cell ${cell}`, number: 0, load: () => Buffer.from(base64, 'base64') };
}

/** Takes the data URIs out of a text. Those that are images follow it. */
function textParts(text: string, cell: number, toElement: (text: string) => Element): Part[] {
  const images: Part[] = [];
  const plain = text.replace(DATA_URI, (_uri: string, type: string, base64: string) => {
    if (IMAGE_TYPES.includes(type)) images.push(imageOf(base64, cell));
    return `embedded ${type}`;
  });
  return plain.trim() ? [toElement(plain), ...images] : [];
}

/** As a terminal leaves it: without colour codes, and with only the last state of a progress bar. */
function asShown(text: string): string {
  return stripVTControlCharacters(text)
    .split('\n')
    .map((line) => line.split('\r').findLast(Boolean) ?? '')
    .join('\n');
}

const outputParts = (text: string, cell: number): Part[] =>
  textParts(asShown(text), cell, (plain) => listing('output', plain, ''));

/** One value comes in several forms. An image is the one shown; its text form is only a label. */
function bundleParts(forms: Record<string, unknown>, cell: number): Part[] {
  const form = (type: string): string => multiline.safeParse(forms[type]).data ?? '';
  const image = IMAGE_TYPES.find(form);
  if (image) return [imageOf(form(image), cell)];
  const isLabel = (type: string): boolean => type === 'text/plain' && /^<[^\n]*>$/.test(form(type).trim());
  const text = TEXT_TYPES.find((type) => form(type) && !isLabel(type));
  if (text) return outputParts(form(text), cell);
  const unread = Object.keys(forms).filter((type) => type !== 'text/plain');
  return unread.length > 0
    ? [frame(`[Output of type ${unread.join(', ')}: not read]`)]
    : outputParts(form('text/plain'), cell);
}

function cellParts({ cell_type: type, source, outputs, attachments }: Cell, cell: number, language: string): Part[] {
  return [
    frame(`## Cell ${cell} (${type})`),
    ...textParts(source, cell, (plain) => (type === 'code' ? listing('input', plain, language) : prose(plain, type))),
    ...Object.values(attachments ?? {}).flatMap((forms) => bundleParts(forms, cell)),
    ...(outputs ?? []).flatMap(({ text, data, ename, evalue, traceback = [] }) => {
      if (data) return bundleParts(data, cell);
      if (ename === undefined) return outputParts(text ?? '', cell);
      const trace = asShown(traceback.join('\n'));
      return outputParts(trace.includes(`${ename}: ${evalue}`) ? trace : `${trace}\n${ename}: ${evalue}`, cell);
    }),
  ];
}

function headingsOf(cells: Cell[]): Outline['contents'] {
  return cells
    .filter((cell) => cell.cell_type === 'markdown')
    .flatMap((cell) => [...cell.source.replace(/^```.*?^```/gms, '').matchAll(/^(#{1,6}) +(.+)/gm)])
    .map(([, marks, title]) => ({ title: title.trim(), level: marks.length }));
}

export function openNotebook(bytes: Uint8Array): FlowDocument {
  const { cells, metadata } = parse(bytes);
  let images = 0;
  const parts = cells
    .flatMap((cell, index) => cellParts(cell, index + 1, metadata.language_info.name))
    .map((part) => (isImage(part) ? { ...part, number: ++images } : part));
  return {
    format: 'notebook',
    pageCount: 1,
    notices: [],
    pages: [parts],
    contents: () => headingsOf(cells),
    close() {},
  };
}
