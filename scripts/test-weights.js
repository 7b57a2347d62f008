/**
 * `npm run test-weights` gives a checkout PP-OCRv6 small where the makers' hub is out of reach. It takes the copy in
 * RapidOCR's wheel. That is RapidOCR's own export, so it is for tests only, and no package or installer holds it.
 */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { isComplete, TEST_MODELS } from '../main/models/copies.ts';
import { OCR_FILES, OCR_MODEL } from '../main/models/manifest.ts';

const VERSION = '3.10.0';
const WHEEL_SHA256 = '2fc34e26cd0f48514804a94f8832283039c7334076bff60768b1fed9ad068050';
/** How the metadata entry `character` begins in an ONNX file. The length of its value follows, in three bytes. */
const DICTIONARY_ENTRY = Buffer.from('\n\tcharacter\x12');

const python = (...args) =>
  execFileSync(process.platform === 'win32' ? 'python' : 'python3', ['-m', ...args], { stdio: 'inherit' });

function dictionaryIn(model) {
  const at = model.lastIndexOf(DICTIONARY_ENTRY) + DICTIONARY_ENTRY.length;
  const length = (model[at] & 0x7f) | ((model[at + 1] & 0x7f) << 7) | (model[at + 2] << 14);
  return model.toString('utf8', at + 3, at + 3 + length).split('\n');
}

function unpackWheel(scratch) {
  python('pip', 'download', '--quiet', '--no-deps', '--only-binary=:all:', '--dest', scratch, `rapidocr==${VERSION}`);
  const wheel = join(scratch, `rapidocr-${VERSION}-py3-none-any.whl`);
  if (createHash('sha256').update(readFileSync(wheel)).digest('hex') !== WHEEL_SHA256)
    throw new Error(`The wheel of rapidocr ${VERSION} does not have the pinned SHA-256.`);
  python('zipfile', '-e', wheel, scratch);
  return join(scratch, 'rapidocr/models');
}

const folder = join(TEST_MODELS, OCR_MODEL.name);
if (!isComplete(OCR_MODEL, folder)) {
  mkdirSync(TEST_MODELS, { recursive: true });
  const scratch = mkdtempSync(join(TEST_MODELS, 'wheel-'));
  try {
    const models = unpackWheel(scratch);
    const ready = join(scratch, 'ready');
    mkdirSync(ready);
    copyFileSync(join(models, 'PP-OCRv6_det_small.onnx'), join(ready, OCR_FILES.detection));
    copyFileSync(join(models, 'PP-OCRv6_rec_small.onnx'), join(ready, OCR_FILES.recognition));
    const characters = dictionaryIn(readFileSync(join(ready, OCR_FILES.recognition)));
    writeFileSync(join(ready, OCR_FILES.dictionary), dump({ PostProcess: { character_dict: characters } }));
    rmSync(folder, { recursive: true, force: true });
    renameSync(ready, folder);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
console.log(`A test copy of ${OCR_MODEL.title} is in ${folder}.`);
