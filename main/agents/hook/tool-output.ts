/** A tool's output with text for its images. The client ignores one that is not in that tool's own shape. */
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { isMedia, type ResponseBlock, responseBlocksOf, type ToolEvent, type ToolResponse } from './events.ts';
import { cellsAsText } from './notebook.ts';
import { fromBase64, type Reader, type Wanted } from './reader.ts';

function pathOfRead({ cwd = '', tool_input }: ToolEvent): string {
  return resolve(cwd, tool_input?.file_path ?? '');
}

/** The file itself is better than the client's copy, which may be shrunk. */
export function fileOfRead(event: ToolEvent): Wanted {
  const path = pathOfRead(event);
  const copy = (event.tool_response as ToolResponse | undefined)?.file?.base64;
  const wanted =
    copy && !existsSync(path) ? fromBase64(basename(path), copy) : { name: basename(path), source: { path } };
  return { ...wanted, pages: event.tool_input?.pages || undefined };
}

export function readBlocks(reader: Reader, blocks: ResponseBlock[], origin: string): Promise<string[]> {
  const nameOf = (index: number): string => `Image ${blocks.length > 1 ? `${index + 1} ` : ''}from ${origin}`;
  return reader.texts(blocks.map((block, index) => fromBase64(nameOf(index), block.source?.data ?? block.data)));
}

async function readAsText(reader: Reader, event: ToolEvent): Promise<object | undefined> {
  const response = event.tool_response as ToolResponse;
  const filePath = pathOfRead(event);
  if (response.type === 'notebook') {
    const cells = await cellsAsText(reader, filePath, response.file?.cells ?? []);
    return cells && { ...response, file: { ...response.file, cells } };
  }
  const [content] = await reader.texts([fileOfRead(event)]);
  const numLines = content.split('\n').length;
  return { type: 'text', file: { filePath, content, numLines, startLine: 1, totalLines: numLines } };
}

async function shellAsText(reader: Reader, response: ToolResponse): Promise<object> {
  const [stdout] = await reader.texts([
    fromBase64('Image printed by the command', response.stdout?.split('base64,')[1]),
  ]);
  return { ...response, stdout, isImage: false };
}

async function blocksAsText(reader: Reader, { tool_name, tool_response }: ToolEvent): Promise<object> {
  const blocks = responseBlocksOf(tool_response);
  const media = blocks.filter(isMedia);
  const texts = await readBlocks(reader, media, tool_name);
  return blocks.map((block) => (isMedia(block) ? { type: 'text', text: texts[media.indexOf(block)] } : block));
}

export function outputAsText(reader: Reader, event: ToolEvent): Promise<object | undefined> {
  const response = event.tool_response as ToolResponse;
  if (event.tool_name === 'Read') return readAsText(reader, event);
  return response.isImage ? shellAsText(reader, response) : blocksAsText(reader, event);
}
