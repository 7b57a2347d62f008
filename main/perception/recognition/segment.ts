/** Cuts the shape network's scores into glyphs. */
import { ranked, type Glyph, type Readings } from './glyph.ts';
import { ACCENTED, SHAPE_STRIP, SHAPES } from './shapes.ts';
import type { Strip } from './strip.ts';

export interface Scores {
  /** For each frame, the log probability of each of SHAPES. */
  shapes: Float32Array;
  /** For each column, its nearness to the edge of a character. */
  edges: Float32Array;
  monospaced: Float32Array;
}

/** A place where two characters may meet. */
interface Cut {
  column: number;
  probability: number;
}

export const COLUMNS_PER_FRAME = 2;
const FAINTEST_EDGE = 0.03;
/** What the three columns round a certain edge add up to. */
const EDGE_MASS = 1.75;
/** In columns. */
const EDGE_BLUR = 1.2;
/** A glyph is in doubt when its edges are less likely than this, or a cut within it is that far from certain. */
const CLEAR_CUT = 0.65;
const SUREST_CUT = 0.995;
/** How many possible cuts one glyph may pass over. */
const MOST_SKIPPED = 4;
/** Neighbouring frames see the same ink, so each is worth less than an independent witness. */
const FRAME_WEIGHT = 0.6;
/** Readings less likely than the best by this much, as a logarithm, are forgotten. */
const FORGOTTEN = 9;
/** Training shows accented letters and the root sign far more often than screens do. */
const PRIOR = Float32Array.from(SHAPES, (shape) => (`${ACCENTED}√`.includes(shape) ? -1 : 0));

function findCuts(edges: Float32Array): Cut[] {
  const cuts = [{ column: 0, probability: SUREST_CUT }];
  for (let x = 1; x < edges.length - 1; x++) {
    if (edges[x] < FAINTEST_EDGE || edges[x] <= edges[x - 1] || edges[x] < edges[x + 1]) continue;
    const mass = edges[x - 1] + edges[x] + edges[x + 1];
    const column = x + 0.5 + (edges[x + 1] - edges[x - 1]) / mass;
    cuts.push({ column, probability: Math.min(SUREST_CUT, mass / EDGE_MASS) });
  }
  return [...cuts, { column: edges.length, probability: SUREST_CUT }];
}

/** The mean log probability of each shape between two columns. Frames on an edge see both sides, so count little. */
function meanScores(shapes: Float32Array, from: number, to: number): Float32Array {
  const count = SHAPES.length;
  const sums = new Float32Array(count);
  let total = 0;
  for (let frame = Math.floor(from / COLUMNS_PER_FRAME); frame * COLUMNS_PER_FRAME < to; frame++) {
    const middle = (frame + 0.5) * COLUMNS_PER_FRAME;
    const weight = Math.max(0.01, Math.min(middle - from, to - middle, EDGE_BLUR + 2) - EDGE_BLUR);
    total += weight;
    for (let shape = 0; shape < count; shape++) sums[shape] += weight * shapes[frame * count + shape];
  }
  for (let shape = 0; shape < count; shape++) sums[shape] /= total;
  return sums;
}

function largest(values: Float32Array): number {
  let best = -Infinity;
  for (let i = 0; i < values.length; i++) if (values[i] > best) best = values[i];
  return best;
}

function toReadings(scores: Float32Array): Pick<Glyph, 'readings' | 'wholeness'> {
  const best = largest(scores);
  const weights: Readings = [];
  // Where the frames disagree, no shape has a good mean, and these add up to less than one.
  let wholeness = 0;
  for (let shape = 0; shape < scores.length; shape++) {
    if (scores[shape] < best - FORGOTTEN) continue;
    wholeness += Math.exp(scores[shape]);
    weights.push([SHAPES[shape], Math.exp(scores[shape] - best + PRIOR[shape])]);
  }
  return { readings: ranked(weights), wholeness };
}

/** The way through the cuts that best explains both the edges and the shapes between them. */
export function segment({ shapes, edges, monospaced }: Scores, { origin, scale }: Strip): Glyph[] {
  const cuts = findCuts(edges);
  const paths: { score: number; from: number; means: Float32Array; skipped: number }[] = [
    { score: 0, from: -1, means: PRIOR, skipped: 1 },
  ];
  for (let to = 1; to < cuts.length; to++) {
    let skipped = 1;
    for (let from = to - 1; from >= Math.max(0, to - 1 - MOST_SKIPPED) && skipped > 0.02; from--) {
      const means = meanScores(shapes, cuts[from].column, cuts[to].column);
      const frames = (cuts[to].column - cuts[from].column) / COLUMNS_PER_FRAME;
      const score =
        paths[from].score + FRAME_WEIGHT * frames * largest(means) + Math.log(skipped * cuts[to].probability);
      if (!paths[to] || score > paths[to].score) paths[to] = { score, from, means, skipped };
      skipped *= 1 - cuts[from].probability;
    }
  }

  const glyphs: Glyph[] = [];
  for (let to = cuts.length - 1; to > 0; to = paths[to].from) {
    const { from, means, skipped } = paths[to];
    const { readings, wholeness } = toReadings(means);
    const edged = Math.min(1, Math.min(skipped, cuts[from].probability, cuts[to].probability) / CLEAR_CUT);
    glyphs.push({
      left: origin + cuts[from].column / scale,
      right: origin + cuts[to].column / scale,
      readings,
      wholeness: wholeness * edged,
      monospaced: monospaced[Math.floor((cuts[from].column + cuts[to].column) / 2 / SHAPE_STRIP.step)],
    });
  }
  return glyphs.reverse();
}
