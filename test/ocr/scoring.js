/** Scores readings of the sample files in ../shared with the scorer that comes with them. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { ROOT } from '../support/needs.js';

export const SHARED = join(ROOT, '..', 'shared');

export const picturesIn = (folder) =>
  readdirSync(folder)
    .filter((name) => /\.(png|tif|jpg)$/.test(name))
    .map((name) => join(folder, name));

/** `texts` maps a picture's path to its reading. Gives `cer` in per cent, and `tokens`, `indents` and `rows` as [right, all]. */
export function score(truthFolder, texts) {
  const folder = mkdtempSync(join(tmpdir(), 'sightbridge-score-'));
  try {
    for (const [path, text] of texts) writeFileSync(join(folder, `${parse(path).name}.txt`), text);
    return JSON.parse(
      execFileSync(process.execPath, [join(SHARED, 'score.mjs'), truthFolder, folder, '--quiet'], { encoding: 'utf8' }),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}
