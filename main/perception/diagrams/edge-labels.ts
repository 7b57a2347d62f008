/** Gives each loose label to the line that it belongs to. */
import { centreX, centreY, heightOf, RowIndex, widthOf } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Label } from './labels.ts';
import type { Terminal } from './lines.ts';
import { distance, distanceTo, type Point } from './points.ts';
import type { Route } from './routes.ts';
import type { Shape } from './shapes.ts';
import type { Strand } from './skeleton.ts';
import { boundsOfStrands } from './strands.ts';

const FARTHEST = 2;
/** A dash of the line, just beside its label, is read as a stop or a comma. */
const STRAY_DASH = /^(?:, ?|\. )|(?<!\.) ?[.,]$/g;

/** Some programs draw a box round a label. It is smaller than the nodes, and one line runs through it. */
export function throughBoxedLabels(given: Route[], size: number): { routes: Route[]; boxed: Map<Strand, Shape> } {
  let routes = given;
  const boxed = new Map<Strand, Shape>();
  for (const shape of new Set(given.flatMap(({ from, to }) => [from.shape, to.shape]))) {
    if (!shape || shape.fields || shape.labels.length === 0 || shape.kind === 'icon' || shape.kind === 'text') continue;
    const touching = routes.filter(({ from, to }) => from.shape === shape || to.shape === shape);
    if (touching.length !== 2) continue;
    const [near, far] = [true, false].map((isNear) =>
      touching.map(({ from, to }) => ((from.shape === shape) === isNear ? from : to)),
    );
    if (
      near.some(({ marker }) => marker === 'arrow' || marker === 'triangle') ||
      far.some((terminal) => terminal.shape === shape)
    )
      continue;
    const heads = far.filter(({ marker }) => marker).length;
    const padding = heightOf(shape) - 1.3 * size * new Set(shape.labels.map(({ top }) => top)).size;
    const share = heightOf(shape) / Math.min(...far.map((terminal) => heightOf(terminal.shape as Shape)));
    const isTight = padding < 1.6 * size && widthOf(shape) - Math.max(...shape.labels.map(widthOf)) < 2.6 * size;
    const signs = [heads === 1, isTight && share < 0.9, share < 0.8];
    if (signs.filter(Boolean).length < 2) continue;
    const [from, to]: Terminal[] = far[0].marker && !far[1].marker ? far.toReversed() : far;
    boxed.set(near[0].end.strand, shape);
    routes = [
      ...routes.filter((route) => !touching.includes(route)),
      { from, to, strands: touching.flatMap(({ strands }) => strands) },
    ];
  }
  return { routes, boxed };
}

/** In text heights. Labels stand on their line, else over it or to its right more often than not. */
function costOf(label: Label, { points }: Strand, size: number): number {
  const middle = { x: centreX(label), y: centreY(label) };
  const nearest = bestOf(points, (point) => -distanceTo(label, point) - 0.05 * distance(point, middle)) as Point;
  const gap = distanceTo(label, nearest) / size;
  if (gap > FARTHEST) return Infinity;
  const isOnIt = distance(nearest, middle) < 0.6 * size;
  const isUsualSide =
    nearest.x < middle.x - 0.25 * widthOf(label) ||
    (nearest.y > middle.y && nearest.x < label.right - 0.1 * widthOf(label));
  return isOnIt ? 0 : gap + (isUsualSide ? 0.3 : 0.7);
}

/** A strand takes one label, the one that fits it best. */
export function labelsOn(strands: Strand[], labels: Label[], size: number): Map<Strand, Label> {
  const index = new RowIndex(labels);
  const options = strands.flatMap((strand) =>
    index
      .near(boundsOfStrands([strand]), FARTHEST * size, FARTHEST * size)
      .map((label) => ({ label, strand, cost: costOf(label, strand, size) })),
  );
  const chosen = new Map<Strand, Label>();
  const used = new Set<Label>();
  for (const { label, strand } of options.filter(({ cost }) => cost < Infinity).sort((a, b) => a.cost - b.cost)) {
    if (chosen.has(strand) || used.has(label)) continue;
    chosen.set(strand, { ...label, text: label.text.replace(STRAY_DASH, '') });
    used.add(label);
  }
  return chosen;
}
