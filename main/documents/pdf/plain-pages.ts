/** Recognises a page of dark text and nothing else, on which nothing can be hidden. Surveying it would double its cost. */
import type { PDFObject, PDFPage } from 'mupdf';
import { areaOf, type Box, intersection } from '../../page/box.ts';
import { type Own, withObjects } from './library.ts';
import type { LayerLine } from './text-lines.ts';

/** Operators that make a path, paint an image or change how text is painted. A word that looks like one only costs time. */
const MORE_THAN_TEXT = /(?<![A-Za-z(])(?:re|m|W|Do|BI|sh|Tr|gs|cs|scn)(?![A-Za-z])/;

function streamsOf(contents: PDFObject, own: Own): PDFObject[] {
  return contents.isArray()
    ? Array.from({ length: contents.length }, (_, index) => own(contents.get(index)))
    : [contents];
}

function drawsOnlyText(page: PDFPage): boolean {
  return withObjects((own) =>
    streamsOf(own(own(page.getObject()).get('Contents')), own).every(
      (stream) =>
        stream.isStream() &&
        !MORE_THAN_TEXT.test(Buffer.from(own(stream.readStream()).asUint8Array()).toString('latin1')),
    ),
  );
}

export function isPlainPage(page: PDFPage, bounds: Box, lines: LayerLine[]): boolean {
  const isOnPage = (box: Box): boolean => areaOf(intersection(bounds, box)) === areaOf(box);
  return lines.length > 0 && lines.every((line) => line.dark && isOnPage(line.box)) && drawsOnlyText(page);
}
