/** Has runs recognised, whichever way they go. */
import { isHan, lettersOf } from '../../page/characters.ts';
import { toBox, widthOf } from '../../page/rect.ts';
import { bestOf, shareOf } from '../../page/statistics.ts';
import type { LineImage, Pause, Recogniser } from '../contract.ts';
import type { NetworkPool } from '../networks/pool.ts';
import { lineImageOf, type Run } from '../scene.ts';

import type { Trace } from '../trace.ts';
import { type ReadSegment, toSegment } from './segments.ts';
import { readDownwards, setInARow, upsideDown } from './turning.ts';

export interface Tools {
  networks: NetworkPool;
  recogniser: Recogniser;

  pause: Pause;
  trace?: Trace;
}

/** PP-OCR reads Chinese that lies on its side nearly as well, so upright characters are given this much confidence. */
const FAVOUR_FOR_UPRIGHT = 0.1;
const LEAST_SURE_COLUMN = 0.75;

/** Runs that are still to be lifted are so while the networks read the earlier ones. */
export async function readRuns(runs: Iterable<Run>, { recogniser, pause }: Tools): Promise<ReadSegment[]> {
  const lifted: Run[] = [];
  function* images(): Generator<LineImage> {
    for (const run of runs) {
      lifted.push(run);
      yield lineImageOf(run);
    }
  }
  const lines = await recogniser.read(images(), pause);
  return lifted.map((run, index) => toSegment(run, lines[index]));
}

const isChinese = ({ text }: ReadSegment): boolean => shareOf([...lettersOf(text)], isHan) > 0.5;

/** Reads a run that goes up or down the page: as upright characters, downwards and upwards. A column of digits is none. */
export async function readColumn(column: Run, tools: Tools): Promise<ReadSegment | undefined> {
  const ways = [setInARow(column)];
  const readings = await readRuns(ways, tools);
  if (!isChinese(readings[0]) || readings[0].confidence + FAVOUR_FOR_UPRIGHT < 1) {
    const downwards = readDownwards(column);
    ways.push(downwards, upsideDown(downwards));
    readings.push(...(await readRuns(ways.slice(1), tools)));
  }
  const isWriting = (reading: ReadSegment): boolean =>
    reading.confidence >= LEAST_SURE_COLUMN &&
    lettersOf(reading.text).length > 1 &&
    (reading === readings[0] ? isChinese(reading) : reading.seenTwice);
  const best = bestOf(
    readings.filter(isWriting),
    (reading) => reading.confidence + (reading === readings[0] ? FAVOUR_FOR_UPRIGHT : 0),
  );
  if (!best) return undefined;
  const way = readings.indexOf(best);
  const rect = { left: column.top, right: column.bottom, top: column.left, bottom: column.right };
  const scale = widthOf(column) / widthOf(ways[way]);
  const words = best.words?.map(({ box, edges: _edges, ...word }) => {
    const [start, height] = [(box.x - column.left) * scale, box.width * scale];
    return { ...word, box: { ...toBox(rect), y: way === 2 ? rect.bottom - start - height : rect.top + start, height } };
  });
  return { ...best, ...rect, words, cells: undefined, turned: true, vertical: way === 0 || undefined };
}
