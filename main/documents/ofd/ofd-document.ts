/** OFD, China's format for e-invoices and official papers. It is redrawn as a PDF in memory, and read as one. */
import { posix } from 'node:path';
import type { Notice } from '../../page/notice.ts';
import type { PagedDocument } from '../document.ts';
import { checkPages } from '../limits.ts';
import { type Archive, pathFrom } from '../packages/archive.ts';
import { attributeOf, childrenOf, type Tag, tagAt, tagsIn } from '../packages/xml.ts';
import { mupdf, withObjects } from '../pdf/library.ts';
import { openPdf } from '../pdf/pdf-document.ts';
import { operands, TextFont } from '../pdf/text-font.ts';
import { numbersOf } from './operators.ts';
import { Painter, type Resource } from './painter.ts';

const POINTS_PER_MILLIMETRE = 72 / 25.4;
const A4 = [0, 0, 210, 297];
const LOST_PICTURE: Notice = {
  code: 'damaged_page',
  message: 'A picture in the file could not be decoded, and is left out.',
  fix: 'If it matters, export the file as a PDF, and read that.',
};

interface Sheet {
  /** In millimetres: x, y, width and height. */
  area: number[];
  /** From the bottom up. */
  objects: Tag[];
  resources: Map<string, Resource>;
}

function resourcesIn(archive: Archive, folder: string, references: Tag[]): [string, Resource][] {
  return references.flatMap(({ text }) => {
    const path = pathFrom(folder, text);
    const list = archive.xml(path);
    const base = pathFrom(posix.dirname(path), attributeOf(list, 'BaseLoc') ?? '');
    return childrenOf(list)
      .flatMap((group) => childrenOf(group))
      .map((tag): [string, Resource] => {
        const file = tagAt(tag, 'MediaFile')?.text;
        return [attributeOf(tag, 'ID') ?? 'unnamed', { tag, path: file && pathFrom(base, file) }];
      });
  });
}

/** Watermarks and stamps, by the ID of their page. */
function annotationPaths(archive: Archive, folder: string, document: Tag): Map<string | undefined, string> {
  const path = pathFrom(folder, tagAt(document, 'Annotations')?.text ?? '');
  return new Map(
    childrenOf(archive.xml(path), 'Page').map((page) => [
      attributeOf(page, 'PageID'),
      pathFrom(posix.dirname(path), tagAt(page, 'FileLoc')?.text ?? ''),
    ]),
  );
}

/** One page at a time, so that only its XML is in memory. */
function* sheetsOf(archive: Archive, path: string): Generator<Sheet> {
  const [document, folder] = [archive.neededXml(path), posix.dirname(path)];
  const common = tagAt(document, 'CommonData');
  const locationOf = (tag?: Tag): string => pathFrom(folder, attributeOf(tag, 'BaseLoc') ?? '');
  const templates = new Map(childrenOf(common, 'TemplatePage').map((tag) => [attributeOf(tag, 'ID'), locationOf(tag)]));
  const resources = new Map(
    resourcesIn(archive, folder, [...childrenOf(common, 'PublicRes'), ...childrenOf(common, 'DocumentRes')]),
  );
  const annotations = annotationPaths(archive, folder, document);
  for (const entry of childrenOf(tagAt(document, 'Pages'), 'Page')) {
    const page = archive.neededXml(locationOf(entry));
    for (const [id, resource] of resourcesIn(archive, posix.dirname(locationOf(entry)), childrenOf(page, 'PageRes')))
      resources.set(id, resource);
    const under = childrenOf(page, 'Template').map((use) => archive.xml(templates.get(attributeOf(use, 'TemplateID'))));
    const areas = [page, ...under].map((each) => tagAt(each, 'Area')).concat(tagAt(common, 'PageArea'));
    const stamps = childrenOf(archive.xml(annotations.get(attributeOf(entry, 'ID'))), 'Annot')
      .filter((annotation) => attributeOf(annotation, 'Visible') !== 'false')
      .flatMap((annotation) => childrenOf(annotation, 'Appearance'));
    yield {
      area:
        areas.map((area) => numbersOf(tagAt(area, 'PhysicalBox')?.text)).find((box) => box[2] > 0 && box[3] > 0) ?? A4,
      objects: [...[...under, page].flatMap((each) => childrenOf(tagAt(each, 'Content'))), ...stamps],
      resources,
    };
  }
}

export function openOfd(archive: Archive): PagedDocument {
  return withObjects((own) => {
    const pdf = own(new mupdf.PDFDocument());
    const font = new TextFont(pdf);
    const painter = new Painter(archive, pdf, font);
    const shared = pdf.addObject({ Font: { Text: font.reference }, XObject: painter.images });
    let count = 0;
    for (const root of tagsIn(archive.neededXml('OFD.xml'), 'DocRoot')) {
      for (const { area, objects, resources } of sheetsOf(archive, pathFrom('', root.text))) {
        checkPages(++count);
        const [x, y, width, height] = area.map((length) => length * POINTS_PER_MILLIMETRE);
        const fromTopLeft = `${operands(POINTS_PER_MILLIMETRE, 0, 0, -POINTS_PER_MILLIMETRE, -x, height + y)} cm`;
        pdf.insertPage(
          -1,
          pdf.addPage([0, 0, width, height], 0, shared, `${fromTopLeft} ${painter.draw(objects, resources)}`),
        );
      }
    }
    if (count === 0) throw new Error('it has no pages');
    font.embed();
    const document = openPdf(Buffer.from(own(pdf.saveToBuffer('compress')).asUint8Array()));
    return painter.hasLostPicture ? { ...document, notices: [LOST_PICTURE] } : document;
  });
}
