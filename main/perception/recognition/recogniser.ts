/** Reads the runs of a page: shapes first, then the grid, equal glyphs, and PP-OCR for Chinese and for doubts. */

import { UNREADABLE } from '../../page/characters.ts';
import type { LineImage, Pause, Recogniser } from '../contract.ts';
import type { Errand, NetworkPool } from '../networks/pool.ts';
import { settleDigits } from './digits.ts';
import { settleScripts } from './foreign.ts';
import { confidenceOf, type Glyph, type GlyphRun, isSpace, mean, textOf } from './glyph.ts';
import { fitGrids } from './grid.ts';
import { settleByHeight } from './heights.ts';
import { foldDashes, weighLookAlikes } from './look-alikes.ts';
import { sight } from './phrase.ts';
import { markRaised } from './raised.ts';
import { consult } from './second-opinion.ts';
import { FOREIGN } from './shapes.ts';
import { seenConfidence, seenText } from './sighting.ts';
import { favourSimplified } from './simplified.ts';
import { spell } from './spelling.ts';
import { poolTwins } from './twins.ts';

/** In line heights: enough of a run to tell whether it is upside down. */
const GLANCE = 6;
/** Characters that look like no other when upside down. A few plain ones spare the slower network. */
const ONE_WAY_UP = /[cfghijkrtABCDFGJKPQRTUVY2347]/;
const ENOUGH_PLAIN = 3;
const PLAIN = 0.95;

function clarityOf(glyphs: Glyph[]): number {
  const isNamed = (glyph: Glyph): boolean => textOf(glyph) !== FOREIGN && textOf(glyph) !== UNREADABLE;
  return mean(glyphs.filter((glyph) => !isSpace(glyph)).map((glyph) => (isNamed(glyph) ? confidenceOf(glyph) : 0)));
}

function isPlain({ glyphs }: GlyphRun): boolean {
  const plain = glyphs.filter((glyph) => ONE_WAY_UP.test(textOf(glyph)) && confidenceOf(glyph) > PLAIN);
  return plain.length >= ENOUGH_PLAIN && mean(glyphs.map(confidenceOf)) > PLAIN;
}

/** With `otherWeights`, PP-OCR's are the user's own. */
export function createRecogniser(networks: NetworkPool, otherWeights: boolean): Recogniser {
  async function readShapes(lines: Iterable<LineImage>, pause: Pause): Promise<GlyphRun[]> {
    const runs: GlyphRun[] = [];
    function* errands(): Generator<Errand<'shapes'>> {
      for (const image of lines) {
        const run: GlyphRun = { image, glyphs: [], clarity: 0 };
        runs.push(run);
        yield {
          asked: { ink: image.ink, box: image.box },
          take: (glyphs) => Object.assign(run, { glyphs, clarity: clarityOf(glyphs) }),
        };
      }
    }
    await networks.run('shapes', errands(), pause);
    return runs;
  }

  return {
    async read(lines, pause) {
      const runs = await readShapes(lines, pause);
      fitGrids(runs);
      runs.forEach(foldDashes);
      await poolTwins(runs, pause);
      settleScripts(runs);
      await consult(runs, (parts) => sight(parts, networks, pause), otherWeights);
      runs.forEach(settleByHeight);
      runs.forEach(weighLookAlikes);
      favourSimplified(runs);
      settleDigits(runs);
      runs.forEach(markRaised);
      return spell(runs);
    },
    async legibility(lines, pause) {
      const runs = await readShapes(lines, pause);
      const parts = runs
        .filter((run) => !isPlain(run))
        .map(({ image }) => ({ line: image, left: image.box.x, right: image.box.x + GLANCE * image.box.height }));
      const seen = (await sight(parts, networks, pause)).map((sightings) =>
        sightings.length > 0 ? sightings.filter((one) => seenText(one) !== ' ').map(seenConfidence) : [0],
      );
      return mean([...runs.filter(isPlain).flatMap(({ glyphs }) => glyphs.map(confidenceOf)), ...seen.flat()]);
    },
  };
}
