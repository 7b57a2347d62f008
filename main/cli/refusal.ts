import { toFailure } from '../protocol/errors.ts';
import type { Depth, Kind } from '../protocol/request.ts';
import { failedAnswer, RESULT_VERSION } from '../protocol/result.ts';
import type { Outcome } from '../supervisor/client.ts';

/** For a failure on our side of the folder, in the shape that programs expect. It is stored nowhere. */
export function refusal(error: unknown, name: string, depth: Depth, kind: Kind = 'read'): Outcome {
  const unstored = { version: RESULT_VERSION, id: '', kind, depth, name, path: '' };
  return {
    result: { ...unstored, finishedAt: new Date().toISOString(), warnings: [], ...failedAnswer(toFailure(error)) },
  };
}
