/** Opens a file by its content. Each decoder is loaded only when a file needs it. */
import { type Document, type EmbeddedImage, type FileBytes, isFlow, type SourcePage } from './document.ts';
import { allOf, detectFormat, isPackage, unsupported } from './format.ts';

export async function openDocument(bytes: FileBytes, password?: string): Promise<Document> {
  const format = detectFormat(bytes);
  if (format === 'PDF') return (await import('./pdf/pdf-document.ts')).openPdf(bytes, password);
  if (format === 'notebook') return (await import('./notebook.ts')).openNotebook(allOf(bytes));
  if (isPackage(format)) return (await import('./packages/open-package.ts')).openPackage(allOf(bytes), format);
  return (await import('./images/image-document.ts')).openImage(allOf(bytes), format);
}

export async function withImage<Value>(
  image: EmbeddedImage,
  work: (page: SourcePage) => Promise<Value>,
): Promise<Value> {
  const bytes = image.load();
  // A file within a file could hold others without end.
  if (isPackage(detectFormat(bytes))) throw unsupported('a document in the place of an image');
  const document = await openDocument(bytes);
  try {
    if (isFlow(document)) throw unsupported('JSON');
    return await document.withPage(1, work);
  } finally {
    document.close();
  }
}
