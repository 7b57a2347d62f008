/** Answers a text file in the inbox that is no request. It may be anyone's, so it is neither moved nor kept. */
import { assignId, readRequest } from '../exchange/claims.ts';
import type { Home } from '../exchange/home.ts';
import { type Arrival, markRefused } from '../exchange/inbox.ts';
import { withdrawPassword } from '../exchange/passwords.ts';
import { publishResult } from '../exchange/results.ts';
import { loadSettings } from '../exchange/settings-file.ts';
import { type Failure, toFailure } from '../protocol/errors.ts';
import { withDefaults } from '../protocol/request.ts';
import { failedAnswer } from '../protocol/result.ts';
import { toResult } from './to-result.ts';

function faultOf(path: string): Failure | undefined {
  try {
    readRequest(path);
    return undefined;
  } catch (error) {
    return toFailure(error);
  }
}

export function refuse(home: Home, arrival: Arrival): void {
  const fault = faultOf(arrival.path);
  // It has become a request since the last look.
  if (!fault) return;
  const id = assignId(home, arrival);
  withdrawPassword(home, id);
  publishResult(home, toResult(home, id, withDefaults({}, loadSettings(home).settings.depth), failedAnswer(fault)));
  markRefused(home, arrival);
}
