/** What can be known of the Mac packages without a Mac. */
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { isOlder } from '../../main/agents/doctor/check.ts';
import { scratchHome } from '../support/home.js';
import { ROOT } from '../support/needs.js';
import { INSTALL_LIMIT_MS } from '../support/npm.js';
import { readMacBinary } from './binaries.js';
import { binariesIn, layForeignPackage } from './foreign-package.js';

const PARTS = ['onnxruntime_binding', 'libonnxruntime', 'sharp-darwin', 'libvips', 'keyring', 'koffi'];
const PART_OF_MACOS = /^\/(?:usr\/lib|System\/Library)\//;

function isShipped(library, binary, searchPaths) {
  return searchPaths.some((folder) =>
    existsSync(library.replace('@rpath', folder).replace('@loader_path', dirname(binary))),
  );
}

test.for([
  ['arm64', '14.0'],
  ['x64', '13.4'],
])(
  'the package for %s has every native part, with its libraries, for macOS %s',
  { timeout: INSTALL_LIMIT_MS },
  async ([arch, oldestSupported], context) => {
    const runtime = await layForeignPackage(scratchHome(context).folder, { platform: 'darwin', arch });
    const binaries = binariesIn(runtime);
    expect(PARTS.filter((part) => !binaries.join().includes(part))).toEqual([]);
    for (const name of binaries) {
      const path = join(runtime, name);
      const { imports, searchPaths, oldestSystem, ...binary } = readMacBinary(path);
      const missing = imports.filter(
        (library) => !PART_OF_MACOS.test(library) && !isShipped(library, path, searchPaths),
      );
      expect({ name, ...binary, missing }).toEqual({ name, arch, missing: [] });
      expect(isOlder(oldestSupported, oldestSystem), `${name} needs macOS ${oldestSystem}`).toBe(false);
    }
  },
);

test("every package in the lock file, other systems' too, is pinned by its hash", () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
  const unpinned = Object.entries(packages).filter(([name, entry]) => name && !entry.integrity && !entry.inBundle);
  expect(unpinned.map(([name]) => name)).toEqual([]);
});
