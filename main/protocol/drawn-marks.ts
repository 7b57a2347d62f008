/** Marks that are given with a request by their coordinates, and so cover none of the picture. */
import * as z from 'zod/mini';
import { SightbridgeError } from './errors.ts';

export const MOST_DRAWN_MARKS = 50;
export const LONGEST_NOTE = 500;
/** In pixels. The tail of an arrow may lie outside the picture, but not so far that sums lose their meaning. */
const FARTHEST = 1_000_000;

const coordinate = z.int().check(z.gte(-FARTHEST), z.lte(FARTHEST));
const point = z.strictObject({ x: coordinate, y: coordinate });

export const drawnMarksSchema = z
  .array(
    z.strictObject({
      shape: z.enum(['box', 'arrow']),
      /** Opposite corners of a box; the tail and the tip of an arrow. */
      from: point,
      to: point,
      note: z.optional(z.string().check(z.maxLength(LONGEST_NOTE))),
    }),
  )
  .check(z.maxLength(MOST_DRAWN_MARKS));

export type DrawnMark = z.infer<typeof drawnMarksSchema>[number];

export function parseDrawnMarks(text: string): DrawnMark[] {
  try {
    return drawnMarksSchema.parse(JSON.parse(text));
  } catch {
    throw new SightbridgeError(
      'bad_request',
      `The marks are not a JSON list of at most ${MOST_DRAWN_MARKS} boxes and arrows, with notes of at most ${LONGEST_NOTE} characters.`,
      'Write them as [{"shape":"box","from":{"x":10,"y":20},"to":{"x":90,"y":40},"note":"why?"}].',
    );
  }
}
