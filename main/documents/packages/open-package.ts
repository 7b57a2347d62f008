/** Opens a document that is packed as a ZIP. */
import { SightbridgeError } from '../../protocol/errors.ts';
import type { Document } from '../document.ts';
import type { PackageFormat } from '../format.ts';
import { Archive } from './archive.ts';

const READERS: Record<PackageFormat, () => Promise<(archive: Archive) => Document>> = {
  'Word document': async () => (await import('../office/word.ts')).openWord,
  'PowerPoint presentation': async () => (await import('../office/slides.ts')).openSlides,
  'OFD document': async () => (await import('../ofd/ofd-document.ts')).openOfd,
};

export async function openPackage(bytes: Uint8Array, format: PackageFormat): Promise<Document> {
  const open = await READERS[format]();
  try {
    return open(new Archive(bytes));
  } catch (error) {
    if (error instanceof SightbridgeError) throw error;
    // The libraries' own words quote the file, and would stand outside the fence.
    const fix = 'Save, copy or download it again, or export it as a PDF.';
    throw new SightbridgeError('corrupt_document', `The ${format} is damaged or cut short.`, fix);
  }
}
