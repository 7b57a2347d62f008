/** The files that are written from the page model. Each writer's libraries are loaded only when it is used. */
import { type Document, isFlow } from '../documents/document.ts';
import { blocksOf } from '../page/blocks.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import type { ReadPage } from '../protocol/page-result.ts';
import type { ModelFormat } from '../protocol/save-formats.ts';
import { writeMarkdown } from './markdown.ts';
import type { PdfSource } from './searchable-pdf.ts';
import type { PagedTable } from './spreadsheet.ts';

export interface FileSource extends Omit<PdfSource, 'document'> {
  open(): Promise<Document>;
}

/** A table that runs over several pages is one. */
function tablesOf(pages: ReadPage[]): PagedTable[] {
  const tables = blocksOf(pages).flatMap(({ element, page }) =>
    element.kind === 'table' ? { table: element, page } : [],
  );
  if (tables.length > 0) return tables;
  throw new SightbridgeError('no_tables', 'No table was found to save.', 'Save the text as .txt or .md.');
}

async function pdfOf(pages: ReadPage[], source: FileSource): Promise<Uint8Array> {
  const document = await source.open();
  if (!isFlow(document))
    return (await import('./searchable-pdf.ts')).writeSearchablePdf(pages, { ...source, document });
  const message = 'A notebook, a Word document or slides have no fixed pages to make searchable.';
  throw new SightbridgeError(
    'no_pages_to_save',
    message,
    'Save the text as .md, or export a PDF from the program that made it.',
  );
}

export const FILE_WRITERS: Record<ModelFormat, (pages: ReadPage[], source: FileSource) => Promise<Uint8Array>> = {
  md: async (pages) => Buffer.from(`${writeMarkdown(pages)}\n`),
  csv: async (pages) => (await import('./spreadsheet.ts')).writeCsv(tablesOf(pages)),
  xlsx: async (pages) => (await import('./spreadsheet.ts')).writeXlsx(tablesOf(pages)),
  pdf: pdfOf,
};
