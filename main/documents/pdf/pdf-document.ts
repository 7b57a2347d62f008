import type { Document, PDFDocument } from 'mupdf';
import type { Notice } from '../../page/notice.ts';
import { messageOf, SightbridgeError } from '../../protocol/errors.ts';
import type { Outline } from '../../protocol/result.ts';
import type { FileBytes, PagedDocument } from '../document.ts';
import { allOf, asBuffer } from '../format.ts';
import { checkPages } from '../limits.ts';
import { mupdf, withObjects } from './library.ts';
import { PdfPage } from './pdf-page.ts';
import { SecondReader } from './second-reader.ts';

const FETCH_AGAIN = 'Download, copy or export it again.';
const REPAIRED: Notice = {
  code: 'repaired_pdf',
  message: 'The index of this PDF is damaged, and was rebuilt.',
  fix: 'If pages seem to be missing, get a fresh copy.',
};

/** Lets MuPDF read in place. A copy would grow its WebAssembly memory, which never shrinks. */
function openInPlace(bytes: FileBytes): PDFDocument {
  return withObjects(
    (own) =>
      new mupdf.PDFDocument(
        own(
          new mupdf.Stream({
            fileSize: () => bytes.length,
            read(memory, offset, length, position) {
              const piece = bytes.subarray(position, position + length);
              memory.set(piece, offset);
              return piece.length;
            },
            close() {},
          }),
        ),
      ),
  );
}

/** MuPDF would rebuild what is left of such a file, and lose pages without a word. */
function refuseIfCutShort(bytes: FileBytes): void {
  const file = asBuffer(allOf(bytes));
  const end = Math.max(file.lastIndexOf('%%EOF'), file.lastIndexOf('startxref'));
  if (end >= 0 && !file.includes(' obj', end)) return;
  throw new SightbridgeError('truncated_pdf', 'The PDF is truncated: its end is missing.', FETCH_AGAIN);
}

function unlock(pdf: PDFDocument, password?: string): void {
  if (!pdf.needsPassword()) return;
  if (!password) {
    throw new SightbridgeError('password_required', 'The PDF needs a password.', 'Give it with --password.');
  }
  if (!pdf.authenticatePassword(password)) {
    throw new SightbridgeError('wrong_password', 'The password is wrong for this PDF.', 'Check it, then try again.');
  }
}

function flatten(items: ReturnType<Document['loadOutline']> | undefined, level: number): Outline['contents'] {
  return (items ?? []).flatMap(({ title = '', page = -1, down }) => [
    { title: title.trim(), page: page < 0 ? undefined : page + 1, level },
    ...flatten(down, level + 1),
  ]);
}

function describe(pdf: PDFDocument, bytes: FileBytes, password?: string): PagedDocument {
  const pageCount = pdf.countPages();
  if (pageCount === 0) throw new Error('it has no pages');
  checkPages(pageCount);
  let second: SecondReader | undefined;
  return {
    format: 'pdf',
    bytes,
    pageCount,
    notices: pdf.wasRepaired() ? [REPAIRED] : [],
    contents: () => flatten(pdf.loadOutline(), 1),
    expect(numbers) {
      if (SecondReader.isWorthwhile(bytes, numbers))
        second ??= new SecondReader({ bytes: allOf(bytes), password, numbers });
    },
    async withPage(number, work) {
      const page = new PdfPage(pdf, number, second?.take(number));
      try {
        return await work(page);
      } finally {
        page.close();
      }
    },
    close() {
      second?.stop();
      pdf.destroy();
      mupdf.emptyStore();
    },
  };
}

export function openPdf(bytes: FileBytes, password?: string): PagedDocument {
  let pdf: PDFDocument | undefined;
  try {
    pdf = openInPlace(bytes);
    if (pdf.wasRepaired()) refuseIfCutShort(bytes);
    unlock(pdf, password);
    return describe(pdf, bytes, password);
  } catch (error) {
    pdf?.destroy();
    if (error instanceof SightbridgeError) throw error;
    refuseIfCutShort(bytes);
    throw new SightbridgeError('corrupt_pdf', `The PDF is damaged (${messageOf(error)}).`, FETCH_AGAIN);
  }
}
