/** The makers' files may be out of reach, so the carried weights stand in for them, in the same forms. */
import { readFileSync, writeFileSync } from 'node:fs';
import { dump } from 'js-yaml';
import { OCR_MODEL } from '../../main/models/manifest.ts';
import { carriedWeights, readAlphabet } from '../../main/models/ocr-weights.ts';
import { addressOf, sha256 } from './hub.js';

const carried = await carriedWeights();
const STAND_INS = [
  readFileSync(carried.detection),
  readFileSync(carried.recognition),
  Buffer.from(dump({ PostProcess: { character_dict: (await readAlphabet(carried)).slice(1, -1) } })),
];
export const SERVED = new Map(OCR_MODEL.files.map((file, index) => [addressOf(file), STAND_INS[index]]));

/** In a copy of the manifest, or of a bundle that holds it. */
export function pinStandIns(path) {
  let text = readFileSync(path, 'utf8');
  for (const [index, file] of OCR_MODEL.files.entries()) {
    text = text.replaceAll(file.sha256, sha256(STAND_INS[index]));
    text = text.replaceAll(
      new RegExp(`bytes: ${[...String(file.bytes)].join('_?')},`, 'g'),
      `bytes: ${STAND_INS[index].length},`,
    );
  }
  writeFileSync(path, text);
}
