/** A question about an earlier result, which is asked of the copy of the source that was kept with it. */
import { existsSync } from 'node:fs';
import type { Submission } from '../exchange/submit.ts';
import type { Box } from '../page/box.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import { pagesAskedFor, type Result } from '../protocol/result.ts';

export interface FollowUp extends Pick<Submission, 'engine' | 'password'> {
  question: string;
  page?: number;
  region?: Box;
}

export function savedSourceOf({ id, source }: Result): string {
  if (source && existsSync(source)) return source;
  throw new SightbridgeError(
    'source_gone',
    `No source is kept for the result ${id}.`,
    'Read the original file again with `look`.',
  );
}

/** Without a page or a region, it is about as much as the earlier result was. */
export function followUpOf(earlier: Result, { question, page, region, ...fields }: FollowUp): Submission {
  if (!question.trim())
    throw new SightbridgeError('bad_request', 'The question is empty.', 'Say what you want to know.');
  if (region && !page && earlier.pages.length !== 1)
    throw new SightbridgeError('bad_request', 'It is not clear which page the region is on.', 'Give the page too.');
  return {
    ...fields,
    kind: 'question',
    source: { path: savedSourceOf(earlier) },
    name: earlier.name,
    focus: question.trim(),
    pages: page?.toString() ?? pagesAskedFor(earlier),
    region: region ?? (page ? undefined : earlier.region),
  };
}
