/** Opens a file by its content. Each decoder is loaded only when a file needs it. */
import type { Document, FileBytes, SourcePage } from './document.ts';
import { allOf, detectFormat, unsupported } from './format.ts';

export async function openDocument(bytes: FileBytes, password?: string): Promise<Document> {
  const format = detectFormat(bytes);
  if (format === 'PDF') return (await import('./pdf/pdf-document.ts')).openPdf(bytes, password);
  if (format === 'notebook') return (await import('./notebook.ts')).openNotebook(allOf(bytes));
  return (await import('./images/image-document.ts')).openImage(allOf(bytes), format);
}

/** For an image inside another file. */
export async function withImage<Value>(bytes: Uint8Array, work: (page: SourcePage) => Promise<Value>): Promise<Value> {
  const document = await openDocument(bytes);
  try {
    if (document.format === 'notebook') throw unsupported('JSON');
    return await document.withPage(1, work);
  } finally {
    document.close();
  }
}
