/** A font for writing any text into a PDF, so that exactly the same characters come out again. */
import type { PDFDocument, PDFObject } from 'mupdf';
import { mupdf, withObjects } from './library.ts';

/** A code has two bytes, and 0 stands for no character. */
const MOST_CHARACTERS = 0xffff;
/** A CMap allows no more in one section. */
const SECTION = 100;
/** In ems: the shares of a line's height above and below the baseline. */
export const ASCENT = 0.8;
const WIDTH_OF_A_MARK = 0.3;

const hexOf = (code: number): string => code.toString(16).padStart(4, '0');

/** PDF has no exponents in its numbers. */
export const operands = (...values: number[]): string =>
  values.map((value) => (Math.abs(value) < 1e9 ? Number(value.toFixed(4)) : 0)).join(' ');

function toUnicode(characters: string[]): string {
  const entries = characters.map(
    (character, index) => `<${hexOf(index + 1)}> <${Buffer.from(character, 'utf16le').swap16().toString('hex')}>`,
  );
  const sections = Array.from({ length: Math.ceil(entries.length / SECTION) }, (_, index) => {
    const section = entries.slice(index * SECTION, (index + 1) * SECTION);
    return `${section.length} beginbfchar\n${section.join('\n')}\nendbfchar`;
  });
  return [
    '/CIDInit /ProcSet findresource begin 12 dict begin begincmap',
    '/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def /CMapName /Adobe-Identity-UCS def /CMapType 2 def',
    '1 begincodespacerange <0000> <ffff> endcodespacerange',
    ...sections,
    'endcmap CMapName currentdict /CMap defineresource pop end end',
  ].join('\n');
}

/** Each character gets its own code, since the font draws some with one glyph and others not at all. */
export class TextFont {
  readonly #face = new mupdf.Font('zh-Hans');
  readonly #glyphs = new Map<string, { code: number; id: number; width: number }>();
  readonly #pdf: PDFDocument;
  /** For a page's resources. It is empty until `embed`. */
  readonly reference: PDFObject;

  constructor(pdf: PDFDocument) {
    this.#pdf = pdf;
    this.reference = pdf.addObject({ Type: 'Font', Subtype: 'Type0', Encoding: 'Identity-H' });
  }

  /** A string operand. */
  encode(text: string): string {
    return `<${Array.from(text, (character) => hexOf(this.#glyphOf(character).code)).join('')}>`;
  }

  /** In ems. */
  widthOf(text: string): number {
    return [...text].reduce((sum, character) => sum + this.#glyphOf(character).width, 0);
  }

  /** Once all text is encoded. */
  embed(): void {
    const glyphs = [...this.#glyphs.values()];
    const pdf = this.#pdf;
    withObjects((own) => {
      const descendant = own(pdf.graftObject(this.#subset(own(new mupdf.PDFDocument()))));
      const glyphIds = Buffer.from(Uint16Array.from([0, ...glyphs.map(({ id }) => id)]).buffer).swap16();
      descendant.put('CIDToGIDMap', pdf.addStream(glyphIds, {}));
      descendant.put('W', [1, glyphs.map(({ width }) => Math.round(width * 1000))]);
      descendant.get('FontDescriptor').put('Ascent', ASCENT * 1000);
      descendant.get('FontDescriptor').put('Descent', Math.round((ASCENT - 1) * 1000));
      this.reference.put('BaseFont', descendant.get('BaseFont'));
      this.reference.put('DescendantFonts', [descendant]);
      this.reference.put('ToUnicode', pdf.addStream(toUnicode([...this.#glyphs.keys()]), {}));
    });
    this.#face.destroy();
  }

  /** In a document of its own, since MuPDF would cut down every other font as well. */
  #subset(scratch: PDFDocument): PDFObject {
    const font = scratch.addFont(this.#face);
    const used = [...this.#glyphs.values()].map(({ id }) => hexOf(id)).join('');
    scratch.insertPage(0, scratch.addPage([0, 0, 1, 1], 0, { Font: { F: font } }, `BT /F 1 Tf <0000${used}> Tj ET`));
    scratch.subsetFonts();
    return font.get('DescendantFonts', 0);
  }

  #glyphOf(character: string): { code: number; id: number; width: number } {
    const known = this.#glyphs.get(character);
    if (known) return known;
    if (this.#glyphs.size === MOST_CHARACTERS) return { code: 0, id: 0, width: 1 };
    const id = this.#face.encodeCharacter(character.codePointAt(0) ?? 0);
    const width = Math.round(this.#face.advanceGlyph(id) * 1000) / 1000 || WIDTH_OF_A_MARK;
    const glyph = { code: this.#glyphs.size + 1, id, width };
    this.#glyphs.set(character, glyph);
    return glyph;
  }
}
