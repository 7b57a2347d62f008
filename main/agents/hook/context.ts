/** Fits several readings into the one piece of context that a hook may add. */
import { oneLine, statusBlock } from '../../protocol/fence.ts';
import { formatSighting, type NamedOutcome } from './reader.ts';

/** Past this, the client keeps only the first 2 KB, which would cut a fence open. */
const CONTEXT_CAP = 10_000;
const SMALLEST_SHARE = 200;
const SHARE_STEP = 50;
const LONGEST_NAME = 60;
const MOST_NAMED = 20;

function shortName({ name }: NamedOutcome): string {
  return JSON.stringify(name.slice(-LONGEST_NAME));
}

function pointer(sighting: NamedOutcome): string {
  if ('failure' in sighting) return `${shortName(sighting)}: not read (${sighting.failure.code})`;
  return `${shortName(sighting)}: ID ${('result' in sighting ? sighting.result : sighting.pending).id}`;
}

function leftOut(sightings: NamedOutcome[]): string[] {
  if (sightings.length === 0) return [];
  const unnamed = sightings.length - MOST_NAMED;
  return [
    statusBlock([
      'There is no room here for the following, so you have not seen them; do not guess what they show.',
      ...sightings.slice(0, MOST_NAMED).map(pointer),
      ...(unnamed > 0 ? [`And ${unnamed} more.`] : []),
      'Fetch one by its ID with the `result` tool or `sightbridge result ID`. Read one that has none with `look`.',
    ]),
  ];
}

/** Every reading gets the same limit, the largest that fits, so short ones leave their room to long ones. */
export function shareContext(sightings: NamedOutcome[], limit: number): string {
  const compose = (shown: number, share: number): string =>
    [
      ...sightings.slice(0, shown).map((sighting) => formatSighting(sighting, share)),
      ...leftOut(sightings.slice(shown)),
    ].join('\n\n');
  const smallest = Math.min(limit, SMALLEST_SHARE);
  let shown = Math.min(sightings.length, MOST_NAMED);
  while (shown > 0 && compose(shown, smallest).length > CONTEXT_CAP) shown--;
  for (let share = Math.min(limit, CONTEXT_CAP); share > smallest; share -= SHARE_STEP) {
    const context = compose(shown, share);
    if (context.length <= CONTEXT_CAP) return context;
  }
  return compose(shown, smallest);
}

function lineForUser(sighting: NamedOutcome): string {
  const name = shortName(sighting);
  if ('pending' in sighting) return `Sightbridge is still reading ${name}.`;
  const failure =
    'failure' in sighting ? sighting.failure : sighting.result.status === 'failed' && sighting.result.error;
  if (failure) return `Sightbridge could not read ${name}: ${failure.message} ${failure.fix}`;
  const sentTo = 'result' in sighting && sighting.result.leftMachine && sighting.result.engine;
  return `Sightbridge read ${name} ${sentTo ? `with ${sentTo}, off this machine` : 'on this machine'}.`;
}

/** What the client shows under the prompt. */
export function messageForUser(sightings: NamedOutcome[]): string {
  return sightings.slice(0, MOST_NAMED).map(lineForUser).map(oneLine).join('\n');
}
