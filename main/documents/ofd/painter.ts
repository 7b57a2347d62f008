/** Draws the objects of OFD pages into a PDF. */
import type { PDFDocument, PDFObject } from 'mupdf';
import { ARCHIVE_LIMITS, checkPixels } from '../limits.ts';
import { type Archive, checkLimit } from '../packages/archive.ts';
import { attributeOf, childrenOf, type Tag, tagAt, tagNameOf } from '../packages/xml.ts';
import { mupdf, withObjects } from '../pdf/library.ts';
import { operands, type TextFont } from '../pdf/text-font.ts';
import { numberAt, numbersOf, pathOperators, textOperators } from './operators.ts';

/** Something that objects name by its ID: a picture, a set of colours or a drawing. */
export interface Resource {
  tag: Tag;
  /** A picture's member. */
  path?: string;
}

/** In millimetres. */
const USUAL_LINE_WIDTH = 0.353;
const OPAQUE = 255;

function colourOf(tag: Tag | undefined, isStroke: boolean): string {
  const values = attributeOf(tag, 'Value')?.replace(/#([\da-f]+)/gi, (_, hex: string) => `${Number.parseInt(hex, 16)}`);
  const shares = numbersOf(values).map((value) => value / 255);
  const operator = { 1: 'g', 3: 'rg', 4: 'k' }[shares.length];
  return operator ? `${operands(...shares)} ${isStroke ? operator.toUpperCase() : operator}` : '';
}

function styleOf(tag: Tag | undefined): string {
  const width = numberAt(tag, 'LineWidth');
  const colours = `${colourOf(tagAt(tag, 'FillColor'), false)} ${colourOf(tagAt(tag, 'StrokeColor'), true)}`;
  return width === undefined ? colours : `${colours} ${operands(width)} w`;
}

function placementOf(object: Tag): string {
  const [x = 0, y = 0, width = 1, height = 1] = numbersOf(attributeOf(object, 'Boundary'));
  const stated = numbersOf(attributeOf(object, 'CTM'));
  const usual = tagNameOf(object) === 'ImageObject' ? [width, 0, 0, height, 0, 0] : [1, 0, 0, 1, 0, 0];
  return `${operands(1, 0, 0, 1, x, y)} cm ${operands(...(stated.length === 6 ? stated : usual))} cm`;
}

function paintedPath(object: Tag): string {
  const isFilled = attributeOf(object, 'Fill') === 'true' && tagAt(object, 'FillColor') !== undefined;
  const isStroked = attributeOf(object, 'Stroke') !== 'false';
  const operator = isFilled ? (isStroked ? 'B' : 'f') : isStroked ? 'S' : 'n';
  const rule = isFilled && attributeOf(object, 'Rule') === 'Even-Odd' ? '*' : '';
  return `${pathOperators(tagAt(object, 'AbbreviatedData')?.text ?? '')} ${operator}${rule}`;
}

export class Painter {
  /** By their names in the operators. */
  readonly images: PDFObject;
  hasLostPicture = false;
  readonly #archive: Archive;
  readonly #pdf: PDFDocument;
  readonly #font: TextFont;
  readonly #imageNames = new Map<string, string>();
  #written = 0;

  constructor(archive: Archive, pdf: PDFDocument, font: TextFont) {
    this.#archive = archive;
    this.#pdf = pdf;
    this.#font = font;
    this.images = pdf.addObject({});
  }

  draw(objects: Tag[], resources: Map<string, Resource>): string {
    return `${USUAL_LINE_WIDTH} w\n${objects.map((object) => this.#object(object, resources)).join('\n')}`;
  }

  #object(object: Tag, resources: Map<string, Resource>): string {
    if (attributeOf(object, 'Visible') === 'false') return '';
    const named = (attribute: string, tag: Tag | undefined = object): Resource | undefined =>
      resources.get(attributeOf(tag, attribute) ?? '');
    const shared = named('DrawParam')?.tag;
    const style = [shared && named('Relative', shared)?.tag, shared, object].map(styleOf).join(' ');
    // The layer's reader tells text that cannot be seen.
    const isClear = (numberAt(object, 'Alpha') ?? numberAt(tagAt(object, 'FillColor'), 'Alpha') ?? OPAQUE) === 0;
    const start = `q ${placementOf(object)} ${style} ${isClear ? '3 Tr' : ''}`;
    const own = this.#ownOperators(object, named('ResourceID'), isClear);
    // A drawing may be made of copies of another, and so on, far past the size of the file.
    checkLimit(
      (this.#written += start.length + (own?.length ?? 0)) / 2 ** 20,
      ARCHIVE_LIMITS.xmlMegabytes,
      'MB of drawing',
    );
    const inner = tagNameOf(object) === 'CompositeObject' ? tagAt(named('ResourceID')?.tag, 'Content') : object;
    return `${start}\n${
      own ??
      childrenOf(inner)
        .map((child) => this.#object(child, resources))
        .join('\n')
    } Q`;
  }

  /** Undefined for what only holds other objects. */
  #ownOperators(object: Tag, resource: Resource | undefined, isClear: boolean): string | undefined {
    if (tagNameOf(object) === 'TextObject') return textOperators(object, this.#font);
    if (tagNameOf(object) === 'PathObject') return isClear ? '' : paintedPath(object);
    return tagNameOf(object) === 'ImageObject' ? this.#image(resource?.path ?? '') : undefined;
  }

  #image(path: string): string {
    const name = this.#imageNames.get(path) ?? `Image${this.#imageNames.size}`;
    if (!this.#imageNames.has(path)) {
      checkLimit(this.#imageNames.set(path, name).size, ARCHIVE_LIMITS.pictures, 'pictures');
      this.#addImage(name, this.#archive.read(path) ?? Buffer.alloc(0));
    }
    return this.images.get(name).isNull() ? '' : `1 0 0 -1 0 1 cm /${name} Do`;
  }

  #addImage(name: string, bytes: Uint8Array): void {
    try {
      withObjects((own) => {
        const image = own(new mupdf.Image(bytes));
        checkPixels(image.getWidth(), image.getHeight());
        this.images.put(name, this.#pdf.addImage(image));
      });
    } catch {
      this.hasLostPicture = true;
    }
  }
}
