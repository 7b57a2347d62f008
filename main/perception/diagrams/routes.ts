/** Turns lines, which may fork and join, into routes from one node to another. */
import { groupBy } from '../../page/statistics.ts';
import type { Lines, Terminal } from './lines.ts';
import { Unions } from './masks.ts';
import type { Strand } from './skeleton.ts';
import { bendBetween, type End, knotsOf } from './strands.ts';

export interface Route {
  from: Terminal;
  to: Terminal;
  strands: Strand[];
}

/** Lines that hang together, and are not known to lead from here to there. */
export interface Tangle {
  terminals: Terminal[];
  strands: Strand[];
}

/** In degrees. A line turns a corner at a fork, but does not double back. */
const SHARPEST_TURN = 115;

function routesFrom(from: Terminal, { terminals }: Lines, knots: Map<End, End[]>): Route[] {
  const routes: Route[] = [];
  const seen = new Set([from.end]);
  const queue = [{ entry: from.end, strands: [from.end.strand] }];
  for (const { entry, strands } of queue) {
    const to = terminals.get(entry.far);
    if (to) routes.push({ from, to, strands });
    for (const next of knots.get(entry.far) ?? []) {
      if (seen.has(next) || strands.includes(next.strand) || bendBetween(entry.far, next) > SHARPEST_TURN) continue;
      seen.add(next);
      queue.push({ entry: next, strands: [...strands, next.strand] });
    }
  }
  return routes;
}

/** The routes of lines that hang together, as far as they leave no doubt. */
function sureRoutes(terminals: Terminal[], reach: (from: Terminal) => Route[]): Route[] {
  const held = terminals.filter(({ shape }) => shape);
  const [heads, tails] = [held.filter(({ marker }) => marker), held.filter(({ marker }) => !marker)];
  if (held.length === 2 && (terminals.length === 2 || heads.length === 1))
    return reach(tails[0] ?? held[0]).filter(({ to }) => to.shape);
  const routes = tails.flatMap(reach).filter(({ to }) => heads.includes(to));
  // Where several tails lead to several heads, the picture does not say which goes to which.
  const countOf = (key: 'from' | 'to', route: Route): number =>
    new Set(
      routes.filter((other) => other[key] === route[key]).map((other) => other[key === 'to' ? 'from' : 'to'].shape),
    ).size;
  return routes.filter(
    (route) => (countOf('from', route) === 1 || countOf('to', route) === 1) && route.from.shape !== route.to.shape,
  );
}

export function routesOf(lines: Lines): { routes: Route[]; tangles: Tangle[] } {
  const knots = new Map(knotsOf(lines.ends).flatMap((knot) => knot.map((end) => [end, knot] as const)));
  const numbers = new Map(lines.ends.map(({ strand }, at) => [strand, at]));
  const numberOf = ({ strand }: End): number => numbers.get(strand) ?? 0;
  const unions = new Unions();
  for (const [end, [first]] of knots) unions.join(numberOf(end), numberOf(first));
  const [routes, tangles]: [Route[], Tangle[]] = [[], []];
  for (const ends of groupBy(lines.ends, (end) => unions.rootOf(numberOf(end))).values()) {
    const terminals = ends.flatMap((end) => lines.terminals.get(end) ?? []);
    const sure = sureRoutes(terminals, (from) => routesFrom(from, lines, knots));
    routes.push(...sure);
    const rest = terminals.filter((terminal) => !sure.some(({ from, to }) => from === terminal || to === terminal));
    const strands = [...new Set(ends.map(({ strand }) => strand))].filter(
      (strand) => !sure.some((route) => route.strands.includes(strand)),
    );
    if (rest.some(({ shape, marker }) => shape ?? marker)) tangles.push({ terminals: rest, strands });
  }
  return { routes, tangles };
}
