/** Strips of tabs. One label alone is no tab, and neither is a row in which none stands out as selected. */
import { overlapX } from '../../page/rect.ts';
import { splitWhere, sumOf } from '../../page/statistics.ts';
import { type Segment, toRows } from '../layout/segment.ts';
import type { SceneMaps } from '../scene/maps.ts';
import { type Candidate, likelihoodIn, shareOfRole } from './evidence.ts';
import { emOf } from './labels.ts';

/** In ems, between two labels: an editor's tabs have a cross and an icon there. */
const WIDEST_GAP = 6;
/** The share of a label that must look like a tab for it to join a strip, and of the labels of a strip on average. */
const LIKE_A_TAB = { label: 0.15, strip: 0.6 };
/** How much likelier than any other the selected tab must be. */
const STANDS_OUT = 0.15;

export function findTabs(maps: SceneMaps, segments: Segment[]): Candidate[] {
  const share = (label: Segment): number => shareOfRole(maps, label, 'tab');
  return toRows(segments.filter((label) => share(label) >= LIKE_A_TAB.label))
    .flatMap((row) => splitWhere(row.segments, (before, label) => -overlapX(before, label) > WIDEST_GAP * emOf(label)))
    .flatMap((strip) => {
      const confidence = sumOf(strip, share) / strip.length;
      const selected = strip.map((label) => likelihoodIn(maps.on, label));
      const [best, second] = selected.toSorted((a, b) => b - a);
      if (strip.length < 2 || confidence < LIKE_A_TAB.strip || best - second < STANDS_OUT) return [];
      return strip.map(({ left, top, right, bottom, text }, index): Candidate => {
        const likelihoods = { selected: Number(selected[index] === best) };
        return { left, top, right, bottom, role: 'tab', label: text, confidence, likelihoods };
      });
    });
}
