/** Reads the runs of a page: shapes first, then the grid, equal glyphs, and PP-OCR for Chinese and for doubts. */
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { OcrWeights } from '../../models/ocr-weights.ts';
import { UNREADABLE } from '../../page/characters.ts';
import type { LineImage, Recogniser } from '../contract.ts';
import { settleDigits } from './digits.ts';
import { settleScripts } from './foreign.ts';
import { confidenceOf, type Glyph, isSpace, mean, type Run, textOf } from './glyph.ts';
import { fitGrids } from './grid.ts';
import { settleByHeight } from './heights.ts';
import { foldDashes, weighLookAlikes } from './look-alikes.ts';
import { openPpOcr } from './pp-ocr.ts';
import { markRaised } from './raised.ts';
import { consult } from './second-opinion.ts';
import { openShapeNetwork } from './shape-network.ts';
import { FOREIGN } from './shapes.ts';
import { spell } from './spelling.ts';
import { poolTwins } from './twins.ts';

/** In line heights: enough of a run to tell whether it is upside down. */
const GLANCE = 10;
/** Characters that look like no other when upside down. A few plain ones spare the slower network. */
const ONE_WAY_UP = /[cfghijkrtABCDFGJKPQRTUVY2347]/;
const ENOUGH_PLAIN = 3;
const PLAIN = 0.95;

export async function createRecogniser(weights: OcrWeights): Promise<Recogniser> {
  const ppOcr = await openPpOcr(weights);
  const shapes = await openShapeNetwork();

  async function glance(line: LineImage): Promise<number[]> {
    const glyphs = await shapes.read(line, yieldToEventLoop);
    const plain = glyphs.filter((glyph) => ONE_WAY_UP.test(textOf(glyph)) && confidenceOf(glyph) > PLAIN);
    if (plain.length >= ENOUGH_PLAIN && mean(glyphs.map(confidenceOf)) > PLAIN) return glyphs.map(confidenceOf);
    const { x, height } = line.box;
    const seen = (await ppOcr.read(line, x, x + GLANCE * height)).map(({ readings }) => readings[0]);
    return seen.length > 0 ? seen.filter(([text]) => text !== ' ').map(([, confidence]) => confidence) : [0];
  }

  return {
    async read(lines, pause) {
      const runs: Run[] = [];
      for (const image of lines) {
        const glyphs = await shapes.read(image, pause);
        const isNamed = (glyph: Glyph): boolean => textOf(glyph) !== FOREIGN && textOf(glyph) !== UNREADABLE;
        runs.push({
          image,
          glyphs,
          clarity: mean(
            glyphs.filter((glyph) => !isSpace(glyph)).map((glyph) => (isNamed(glyph) ? confidenceOf(glyph) : 0)),
          ),
        });
      }
      fitGrids(runs);
      runs.forEach(foldDashes);
      await poolTwins(runs, pause);
      settleScripts(runs);
      await consult(runs, ppOcr, !!weights.ownFolder, pause);
      runs.forEach(settleByHeight);
      runs.forEach(weighLookAlikes);
      settleDigits(runs);
      runs.forEach(markRaised);
      return spell(runs);
    },
    async legibility(lines) {
      const confidences = [];
      for (const line of lines) confidences.push(...(await glance(line)));
      return mean(confidences);
    },
    async release() {
      await Promise.all([ppOcr.release(), shapes.release()]);
    },
  };
}
