/** Writes the stages of one request's perception into a folder, numbered in the order in which they came. */
import { mkdir, writeFile } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import type { Trace } from '../perception/trace.ts';
import { messageOf, SightbridgeError } from '../protocol/errors.ts';

const unusable = (folder: string, cause: string): SightbridgeError =>
  new SightbridgeError(
    'bad_trace_folder',
    `The trace cannot be written to ${folder}: ${cause}`,
    'Give the full path of a folder that is yours.',
  );

/** Gives the trace of each page. */
export function traceInto(folder: string): (pageNumber: number) => Trace {
  if (!isAbsolute(folder)) throw unusable(folder, 'the path is not a full one.');
  let count = 0;
  return (pageNumber) => async (stage, pixels, outlines) => {
    const picture = await (await import('../perception/trace.ts')).drawStage(pixels, outlines);
    try {
      await mkdir(folder, { recursive: true });
      await writeFile(join(folder, `${String(++count).padStart(3, '0')}-page-${pageNumber}-${stage}.png`), picture);
    } catch (error) {
      throw unusable(folder, messageOf(error));
    }
  };
}
