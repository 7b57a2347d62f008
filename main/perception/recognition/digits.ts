/**
 * Tells 0 from O and 1 from l across a page. In a new typeface, one glyph could be either. But a shape that keeps
 * turning up among digits is the digit, and a typeface whose zero has a slash or a dot keeps the plain oval for O.
 */
import { sumOf } from '../../page/statistics.ts';
import { type GlyphRun, mean, probabilityOf, ranked, reweighed } from './glyph.ts';
import { isNear, type Kind, sortIntoKinds } from './kinds.ts';

const MARKED = 0.35;
const HOLLOW = 0.12;
/** As logarithms of the odds for the digit. */
const VOTE = 1.5;
const MOST_VOTED = { oval: 8, one: 4, againstNeighbours: 1.5 };
const MARKED_ZERO_NEARBY = -12;
/** The network learnt mostly from monospaced type with a marked zero, so it leans too hard towards O there. */
const MOST_SEEN = { onGrid: 1.2, offGrid: 5 };
/** A kind whose votes are more divided than this holds both characters. */
const UNANIMOUS = 0.7;

const within = (limit: number, value: number): number => Math.min(limit, Math.max(-limit, value));
const votesOf = ({ members }: Kind): number => sumOf(members, ({ vote }) => vote);

function oddsOfZero({ members }: Kind): number {
  return mean(
    members.map(({ glyph: { readings } }) =>
      Math.log((probabilityOf(readings, '0') + 1e-4) / (probabilityOf(readings, 'O') + 1e-4)),
    ),
  );
}

function settleZeros(kinds: Kind[]): void {
  const marked = kinds.filter((kind) => kind.core > MARKED && oddsOfZero(kind) > 2);
  for (const kind of kinds.filter((other) => !marked.includes(other))) {
    const { pitch, core, stature } = kind;
    const besideMarked =
      pitch &&
      core < HOLLOW &&
      marked.some((zero) => zero.pitch && isNear(zero.pitch, pitch, 0.02) && isNear(zero.stature, stature, 0.25));
    const odds =
      within(pitch ? MOST_SEEN.onGrid : MOST_SEEN.offGrid, oddsOfZero(kind)) +
      within(MOST_VOTED.oval, VOTE * votesOf(kind)) +
      (besideMarked ? MARKED_ZERO_NEARBY : 0);
    const zero = 1 / (1 + Math.exp(-odds));
    for (const { glyph } of kind.members) {
      const share = probabilityOf(glyph.readings, '0') + probabilityOf(glyph.readings, 'O');
      const others = glyph.readings.filter(([text]) => text !== '0' && text !== 'O');
      glyph.readings = ranked([['0', share * zero], ['O', share * (1 - zero)], ...others]);
    }
  }
}

function settleOnes(kind: Kind): void {
  const votes = votesOf(kind);
  if (Math.abs(votes) < UNANIMOUS * sumOf(kind.members, ({ vote }) => Math.abs(vote))) return;
  for (const { glyph, vote } of kind.members) {
    const odds = within(vote * votes < 0 ? MOST_VOTED.againstNeighbours : MOST_VOTED.one, VOTE * (votes - vote));
    glyph.readings = reweighed(glyph.readings, { 1: Math.exp(odds) });
  }
}

export function settleDigits(runs: GlyphRun[]): void {
  settleZeros(sortIntoKinds(runs, '0O'));
  sortIntoKinds(runs, '1l').forEach(settleOnes);
}
