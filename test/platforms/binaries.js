/** What the loaders of Windows and macOS read in a binary. */
import { readFileSync } from 'node:fs';
import { NtExecutable } from 'pe-library';

const textAt = (bytes, start) => bytes.toString('latin1', start, bytes.indexOf(0, start));

const PE_MACHINES = { 0x8664: 'x64', 0xaa_64: 'arm64' };
/** The DLLs that are loaded at once, and those that are loaded at their first call. */
const IMPORT_TABLES = [
  { directory: 1, entryBytes: 20, nameAt: 12 },
  { directory: 13, entryBytes: 32, nameAt: 4 },
];

export function readWindowsBinary(path) {
  const binary = NtExecutable.from(readFileSync(path), { ignoreCert: true });
  const bytesAt = (address) => {
    const { info, data } = binary.getAllSections().findLast((section) => section.info.virtualAddress <= address);
    return Buffer.from(data, address - info.virtualAddress);
  };
  const imports = [];
  for (const { directory, entryBytes, nameAt } of IMPORT_TABLES) {
    const { virtualAddress } = binary.newHeader.optionalHeaderDataDirectory.get(directory);
    if (!virtualAddress) continue;
    const table = bytesAt(virtualAddress);
    for (let at = nameAt; table.readUInt32LE(at) !== 0; at += entryBytes)
      imports.push(textAt(bytesAt(table.readUInt32LE(at)), 0).toLowerCase());
  }
  return { arch: PE_MACHINES[binary.newHeader.fileHeader.machine], imports };
}

const MACH_PROCESSORS = { 0x1_00_00_07: 'x64', 0x1_00_00_0c: 'arm64' };
const MACH_HEADER_BYTES = 32;
const LOAD_LIBRARY = 0xc;
const SEARCH_PATH = 0x80_00_00_1c;
/** Where the two commands that can give the oldest macOS have it. */
const OLDEST_SYSTEM_AT = { 0x24: 8, 0x32: 12 };

export function readMacBinary(path) {
  const bytes = readFileSync(path);
  const binary = { arch: MACH_PROCESSORS[bytes.readUInt32LE(4)], imports: [], searchPaths: [] };
  const end = MACH_HEADER_BYTES + bytes.readUInt32LE(20);
  for (let at = MACH_HEADER_BYTES; at < end; at += bytes.readUInt32LE(at + 4)) {
    const command = bytes.readUInt32LE(at);
    const name = () => textAt(bytes, at + bytes.readUInt32LE(at + 8));
    if (command === LOAD_LIBRARY) binary.imports.push(name());
    if (command === SEARCH_PATH) binary.searchPaths.push(name());
    if (command in OLDEST_SYSTEM_AT) {
      const version = at + OLDEST_SYSTEM_AT[command];
      binary.oldestSystem = `${bytes.readUInt16LE(version + 2)}.${bytes[version + 1]}`;
    }
  }
  return binary;
}
