import { basename } from 'node:path';
import { savedSource } from '../exchange/sources.ts';
import { checkSubmission, type Submission } from '../exchange/submit.ts';
import { BUILTIN_ENGINE } from '../protocol/settings.ts';
import { send } from './client.ts';
import type { Connection } from './connection.ts';

export interface Compared {
  path: string;
  name?: string;
}

/**
 * The first file is sent as a read of its own. That keeps a copy of it, which stays as it is when the file is
 * overwritten, and which the comparison then names.
 */
export async function prepareComparison(
  connection: Connection,
  before: Compared,
  after: Compared,
): Promise<Submission> {
  const plainly = { depth: 'ocr', engine: BUILTIN_ENGINE } as const;
  const name = [before, after].map((side) => side.name ?? basename(side.path)).join(' compared with ');
  const comparison: Submission = { ...plainly, kind: 'compare', name, source: { path: after.path } };
  checkSubmission(comparison);
  // A long document is refused by the comparison, so it is not read either.
  const id = await send(connection, { ...plainly, source: { path: before.path }, name: before.name, outlineOver: 1 });
  return { ...comparison, before: savedSource(connection.home, id) };
}
