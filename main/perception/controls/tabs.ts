/** Strips of tabs. One label alone is no tab, and neither is a row in which none stands out as selected. */
import { apart, hasHue } from '../../page/colour.ts';
import type { Pixels } from '../../page/pixels.ts';
import { centreY, overlapX } from '../../page/rect.ts';
import { median, splitWhere, sumOf } from '../../page/statistics.ts';
import { medianColour } from '../design/palette.ts';
import type { ReadScene } from '../findings/finder.ts';
import { type Segment, toRows } from '../layout/segment.ts';
import { type Candidate, likelihoodIn, shareOfRole } from './evidence.ts';
import { emOf } from './labels.ts';
import { coloursIn } from './looks.ts';

/** In ems, between two labels: an editor's tabs have a cross and an icon there. */
const WIDEST_GAP = 6;
/** A longer row is a table's, and comparing all its labels would be slow. */
const MOST_TABS = 30;
/** The likelihood of a control that lets a label join a strip, and the share of a strip's labels that must be tab. */
const LIKE_A_TAB = { label: 0.25, strip: 0.6, pair: 0.75 };
/** In ems from the middle of a label: its tab's bar or border lies between these. */
const SURROUNDINGS = { from: 0.65, to: 1.9 };
/** The selected tab differs from every other by so many levels, and so many times more than they differ themselves. */
const STANDS_OUT = { levels: 14, times: 2 };
/** In levels, the least difference that counts at all, and in pixels, the thickness of a thin line. */
const [FAINTEST, THIN_LINE] = [3, 3];
/** Of two tabs, the network must think one so much likelier to be selected. */
const LIKELIER = 0.25;

/** How unlike any two labels of a strip look, row by row above and below their type. */
function unlikeness(pixels: Pixels, strip: Segment[]): number[][] {
  const [middle, em] = [median(strip.map(centreY)), median(strip.map(emOf))];
  const count = Math.round((SURROUNDINGS.to - SURROUNDINGS.from) * em);
  const offsets = Array.from({ length: count }, (_, index) => SURROUNDINGS.from * em + index);
  const profileOf = (label: Segment, way: number): number[] =>
    offsets
      .map((offset) => middle + way * offset)
      .map((top) => medianColour(coloursIn(pixels, { ...label, top, bottom: top + 1 })));
  const profiles = strip.map((label) => ({ above: profileOf(label, -1), below: profileOf(label, 1) }));
  const stepsOf = (a: number[], b: number[]): number[] => a.map((row, at) => apart(row, b[at]));
  return profiles.map((a) =>
    profiles.map((b) => {
      const [above, below] = [stepsOf(a.above, b.above), stepsOf(a.below, b.below)];
      // A thin grey line over a label, and nothing else, is the lower edge of something that stands there.
      const isGreyLine =
        [...above, ...below].filter((step) => step > FAINTEST).length <= THIN_LINE &&
        ![...a.above, ...b.above].some(hasHue);
      return Math.max(0, ...(isGreyLine ? [] : above), ...below);
    }),
  );
}

/** The index of the one tab that is unlike the rest, or -1. */
function selectedOf({ pixels, maps }: ReadScene, strip: Segment[]): number {
  const distances = unlikeness(pixels, strip);
  if (strip.length === 2) {
    const lead = likelihoodIn(maps.on, strip[1]) - likelihoodIn(maps.on, strip[0]);
    return distances[0][1] > STANDS_OUT.levels && Math.abs(lead) > LIKELIER ? Number(lead > 0) : -1;
  }
  const loneliness = distances.map((row, index) => Math.min(...row.filter((_, other) => other !== index)));
  const [most, next] = loneliness.toSorted((a, b) => b - a);
  return most > Math.max(STANDS_OUT.levels, STANDS_OUT.times * next) ? loneliness.indexOf(most) : -1;
}

export function findTabs(scene: ReadScene, segments: Segment[]): Candidate[] {
  const { maps } = scene;
  return toRows(segments.filter((label) => likelihoodIn(maps.control, label) >= LIKE_A_TAB.label))
    .flatMap((row) => splitWhere(row.segments, (before, label) => -overlapX(before, label) > WIDEST_GAP * emOf(label)))
    .filter(({ length }) => length > 1 && length <= MOST_TABS)
    .flatMap((strip) => {
      const confidence = sumOf(strip, (label) => shareOfRole(maps, label, 'tab')) / strip.length;
      const selected = confidence >= LIKE_A_TAB[strip.length > 2 ? 'strip' : 'pair'] ? selectedOf(scene, strip) : -1;
      if (selected < 0) return [];
      return strip.map(({ left, top, right, bottom, text }, index): Candidate => {
        const likelihoods = { selected: Number(index === selected) };
        return { left, top, right, bottom, role: 'tab', label: text, confidence, likelihoods };
      });
    });
}
