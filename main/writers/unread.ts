import type { Unread } from '../page/elements.ts';
import { formatRegion } from '../protocol/field-values.ts';
import type { Findings } from './finding.ts';

const MOST_NAMED = 3;

export function unreadFindings(found: Unread[]): Findings {
  const regions = found.slice(0, MOST_NAMED).map(({ box }) => formatRegion(box));
  const more = found.length > regions.length ? ` and ${found.length - regions.length} more` : '';
  return {
    status: [`What looks like text at ${regions.join(' and ')}${more} could not be read; do not guess it.`],
    points: [],
  };
}
