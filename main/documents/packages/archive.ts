/** The ZIP that a document is packed in. Its limits are checked before anything is unpacked. */
import { posix } from 'node:path';
import AdmZip from 'adm-zip';
import { sumOf } from '../../page/statistics.ts';
import { decodeText } from '../../protocol/decode-text.ts';
import { SightbridgeError } from '../../protocol/errors.ts';
import { asBuffer } from '../format.ts';
import { ARCHIVE_LIMITS as LIMITS } from '../limits.ts';
import { parseTags, type Tag } from './xml.ts';

const MEGABYTE = 2 ** 20;
const TAG_START = 0x3c;

export function checkLimit(value: number, limit: number, what: string): void {
  if (value <= limit) return;
  throw new SightbridgeError(
    'archive_too_large',
    `The file has more than the limit of ${limit.toLocaleString('en')} ${what}.`,
    'Split it, or export it as a PDF.',
  );
}

/** The library makes an entry for each folder in a name, so a long name would multiply. */
function decodeName(bytes: Uint8Array): string {
  const name = asBuffer(bytes).toString().replaceAll('\\', '/');
  checkLimit(bytes.length, LIMITS.nameBytes, 'bytes in the name of an entry');
  checkLimit(name.split('/').length - 1, LIMITS.folderDepth, 'folders within each other');
  return name;
}

function countTags(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(TAG_START); at >= 0; at = bytes.indexOf(TAG_START, at + 1)) count++;
  return count;
}

/** The member that a reference in the folder `from` names. */
export const pathFrom = (from: string, reference: string): string =>
  posix.resolve('/', from, reference.trim().replaceAll('\\', '/')).slice(1);

export class Archive {
  /** By their names in lower case, since Windows programs are careless of it. */
  readonly #entries: Map<string, AdmZip.IZipEntry>;
  /** A member counts each time that it is parsed, so that pointing to one many times is no way round. */
  readonly #parsed = { bytes: 0, tags: 0 };

  constructor(bytes: Uint8Array) {
    const zip = new AdmZip(asBuffer(bytes), { decoder: { encode: (name) => Buffer.from(name), decode: decodeName } });
    checkLimit(zip.getEntryCount(), LIMITS.entries, 'entries');
    const entries = zip.getEntries();
    const unpacked = sumOf(entries, ({ header }) => header.size);
    checkLimit(unpacked / MEGABYTE, LIMITS.megabytes, 'MB when unpacked');
    if (unpacked > LIMITS.harmlessMegabytes * MEGABYTE)
      checkLimit(unpacked / bytes.length, LIMITS.ratio, 'times its size when unpacked');
    this.#entries = new Map(entries.map((entry) => [entry.entryName.replace(/^\//, '').toLowerCase(), entry]));
  }

  /** Undefined where it is missing or damaged. Unpacking stops at the size that the member declares. */
  read(path: string): Buffer | undefined {
    const entry = this.#entries.get(path.toLowerCase());
    checkLimit((entry?.header.size ?? 0) / MEGABYTE, LIMITS.entryMegabytes, 'MB in one entry');
    try {
      return entry?.getData();
    } catch {
      return undefined;
    }
  }

  xml(path: string | undefined): Tag | undefined {
    const entry = this.#entries.get(path?.toLowerCase() ?? '');
    if (!entry) return undefined;
    checkLimit((this.#parsed.bytes += entry.header.size) / MEGABYTE, LIMITS.xmlMegabytes, 'MB of XML');
    const bytes = entry.getData();
    checkLimit((this.#parsed.tags += countTags(bytes)), LIMITS.xmlTags, 'XML tags');
    return parseTags(decodeText(bytes));
  }

  /** For a member without which the document is nothing. */
  neededXml(path: string | undefined): Tag {
    const root = this.xml(path);
    if (!root) throw new Error('a part is missing');
    return root;
  }
}
