/** Reads a flow chart, an architecture, a class diagram or an ER diagram. */
import { type Diagram, type DiagramGroup, type Edge, isCount, type Marker } from '../../page/diagram.ts';
import { areaOf, boundsOf, centreY, grown, shareInside, toBox } from '../../page/rect.ts';
import { bestOf, shareOf, sumOf } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { labelsOn, throughBoxedLabels } from './edge-labels.ts';
import { framedBy, framesRect, outlinesAround } from './groups.ts';
import { rectangular, withIcons } from './icons.ts';
import { type Label, linesIn, merged, toBlocks, withPlate, withSigns } from './labels.ts';
import { followLines, type Lines, type Terminal } from './lines.ts';
import { advanced, distanceTo, type Point } from './points.ts';
import { type Route, routesOf, type Tangle } from './routes.ts';
import { findShapes, regionsOf, type Shape } from './shapes.ts';
import type { Sheet } from './sheet.ts';
import type { Strand } from './skeleton.ts';
import { boundsOfStrands } from './strands.ts';

interface Drawing {
  shapes: Shape[];
  groups: Shape[];
  routes: Route[];
  tangles: Tangle[];
  labels: Map<Strand, Label>;
}

/** Anything shorter is a crumb of an outline, or a corner of something else. */
const SHORTEST = { loop: 3.5, unsure: 2.5 };
/** More are a table or a texture. */
const MOST_REGIONS = 1500;

const lengthOf = (strands: Strand[]): number => sumOf(strands, ({ points }) => points.length);

const textOf = ({ labels }: Shape): string => (labels.length > 0 ? merged(labels).text : '');

/** A line that ends at no shape may end at a group's frame, or at bare words. Gives the nodes that such words make. */
function settleLooseEnds({ terminals }: Lines, groups: Shape[], free: Label[], size: number): Shape[] {
  const words = new Map<Label, Shape>();
  for (const terminal of terminals.values()) {
    const { point, way, strand, far } = terminal.end;
    if (terminal.shape || strand.points.length < SHORTEST.unsure * size) continue;
    const ahead = [0, 0.5, 1, 1.5].map((steps) => advanced(point, way, steps * size));
    const offFrame = (group: Shape, at: Point): number =>
      Math.max(
        distanceTo(group, at),
        Math.min(at.x - group.left, group.right - at.x, at.y - group.top, group.bottom - at.y),
      );
    const behind = advanced(point, way, -2 * size);
    terminal.shape = groups.find(
      (group) => offFrame(group, behind) > size && ahead.some((at) => offFrame(group, at) < 0.4 * size),
    );
    const label = free.find((one) => ahead.some((at) => distanceTo(one, at) < 0.3 * size));
    // Half of a line that its label cuts in two has no marker.
    if (terminal.shape || !label || !(terminal.marker ?? (words.has(label) && terminals.get(far)?.marker))) continue;
    terminal.shape = words.get(label) ?? rectangular(label, 'text', [label]);
    words.set(label, terminal.shape);
  }
  return [...words.values()];
}

async function traceDrawing(sheet: Sheet, labels: Label[], pause: Pause): Promise<Drawing | undefined> {
  const { size } = sheet;
  const regions = regionsOf(sheet, labels);
  if (regions.length > MOST_REGIONS) return undefined;
  await pause();
  const { shapes: plain, grounds } = findShapes(sheet, regions);
  const outside = (all: Label[], shapes: Shape[]): Label[] =>
    all.filter((label) => !shapes.some((shape) => shape.labels.includes(label) || shape.fields?.includes(label)));
  const loose = outside(labels, plain);
  let free = toBlocks(sheet, loose);
  await pause();
  let shapes = withIcons(sheet, regions, grounds, plain, free);
  await pause();
  const { groups, nodes, outlines } = framedBy(
    outlinesAround(sheet, shapes, loose),
    shapes,
    outside(free, shapes),
    size,
  );
  shapes = [...shapes, ...nodes];
  free = outside(free, [...shapes, ...groups]);
  await pause();
  const plates = [...free, ...groups.flatMap((group) => group.labels)].map((label) => withPlate(sheet, label));
  const lines = await followLines(sheet, shapes, plates, outlines, pause);
  shapes = [...shapes, ...settleLooseEnds(lines, groups, free, size)];
  const found = routesOf(lines);
  const isLine = ({ from, to, strands }: Route): boolean =>
    from.shape === to.shape
      ? Boolean(from.marker ?? to.marker) &&
        !groups.includes(from.shape as Shape) &&
        lengthOf(strands) > SHORTEST.loop * size
      : true;
  const { routes, boxed } = throughBoxedLabels(found.routes.filter(isLine), size);
  const tangles = found.tangles.filter(
    ({ strands, terminals }) => lengthOf(strands) > SHORTEST.unsure * size && terminals.some(({ shape }) => shape),
  );
  await pause();
  const unlabelled = [...routes.filter(({ strands }) => !strands.some((strand) => boxed.has(strand))), ...tangles];
  const onStrands = labelsOn([...new Set(unlabelled.flatMap(({ strands }) => strands))], outside(free, shapes), size);
  for (const [strand, shape] of boxed) onStrands.set(strand, merged(shape.labels));
  return {
    shapes: shapes.filter((shape) => ![...boxed.values()].includes(shape)),
    groups,
    routes,
    tangles,
    labels: onStrands,
  };
}

function typeOf({ shapes, routes }: Drawing): Diagram['type'] {
  if (shareOf(shapes, ({ fields }) => fields) <= 0.5) return 'flowchart';
  return shareOf(routes, ({ from, to }) => isCount(from.marker) || isCount(to.marker)) >= 0.5 ? 'er' : 'class';
}

/** An edge leads to its marker, from the one to the many, and otherwise down the page. */
function inOrder({ from, to }: Route): Terminal[] {
  const weight = ({ marker }: Terminal): number => (marker ? 1 + Number(marker.endsWith('more')) : 0);
  const [a, b] = [from.end.point, to.end.point];
  return (weight(to) - weight(from) || b.x + b.y - a.x - a.y) < 0 ? [to, from] : [from, to];
}

function toDiagram(drawing: Drawing, size: number): Diagram {
  const { routes, tangles, labels } = drawing;
  const type = typeOf(drawing);
  const joined = new Set(routes.flatMap(({ from, to }) => [from.shape as Shape, to.shape as Shape]));
  const core = boundsOf([...joined, ...routes.map(({ strands }) => boundsOfStrands(strands))]);
  // A frame round everything, with no title, is the edge of the picture.
  const groups = drawing.groups.filter(
    (group) =>
      [...joined].some((shape) => shape === group || framesRect(group, shape)) &&
      (joined.has(group) || group.labels.length > 0 || !framesRect(group, core)),
  );
  const area = grown(boundsOf([core, ...groups]), size);
  const isTouched = (shape: Shape): boolean =>
    tangles.some(({ terminals }) => terminals.some((terminal) => terminal.shape === shape));
  const shapes = drawing.shapes
    .filter(
      (shape) =>
        joined.has(shape) ||
        (shape.labels.length > 0 && shareInside(shape, isTouched(shape) ? grown(area, 10 * size) : area) > 0.5),
    )
    .sort((a, b) => Math.round((centreY(a) - centreY(b)) / size) || a.left - b.left);
  const idOf = (shape: Shape): string =>
    groups.includes(shape) ? `g${groups.indexOf(shape) + 1}` : `n${shapes.indexOf(shape) + 1}`;
  // A class may have a letter in a ring before its name.
  const nameOf = (shape: Shape): string =>
    shape.fields ? textOf(shape).replace(/^(?:[©Ⓒ]|[CEIA]?\)|[CEIA] )\s*(?=\S)/u, '') : textOf(shape);
  const placed = (shape: Shape): DiagramGroup => {
    const group = bestOf(
      groups.filter((one) => framesRect(one, shape)),
      (one) => -areaOf(one),
    );
    return { id: idOf(shape), text: nameOf(shape), box: toBox(shape), ...(group && { group: idOf(group) }) };
  };
  const labelOf = (strands: Strand[]): { label?: string } => {
    const label = strands.flatMap((strand) => labels.get(strand)?.text ?? []).join(' ');
    return label ? { label } : {};
  };
  const markerOf = ({ marker }: Terminal): Marker | undefined => (marker && type === 'flowchart' ? 'arrow' : marker);
  const edges = routes.map((route): Edge => {
    const [from, to] = inOrder(route);
    const [a, b] = [from.shape as Shape, to.shape as Shape];
    const gaps = sumOf(route.strands, (strand) => strand.gaps);
    const isDashed = gaps >= 2 && gaps > lengthOf(route.strands) / (4 * size);
    const [start, end] = [markerOf(from), markerOf(to)];
    return {
      from: nameOf(a),
      to: nameOf(b),
      fromId: idOf(a),
      toId: idOf(b),
      ...labelOf(route.strands),
      ...(isDashed && { dashed: true }),
      ...(start && { start }),
      ...(end && { end }),
    };
  });
  const order = (id: string): number => Number(id.slice(1));
  return {
    kind: 'diagram',
    type,
    box: toBox(boundsOf([core, ...groups, ...shapes])),
    nodes: shapes.map((shape) => ({
      ...placed(shape),
      shape: shape.kind,
      ...(shape.fields && { rows: linesIn(withSigns(shape.fields)) }),
    })),
    groups: groups.map(placed),
    edges: edges.sort((a, b) => order(a.fromId) - order(b.fromId) || order(a.toId) - order(b.toId)),
    frames: [],
    unsure: tangles.flatMap(({ terminals, strands }) => {
      const touched = shapes.filter((shape) => terminals.some((terminal) => terminal.shape === shape));
      return touched.length > 0
        ? [{ nodes: touched.map(nameOf), ...labelOf(strands), box: toBox(boundsOfStrands(strands)) }]
        : [];
    }),
  };
}

export async function readGraph(sheet: Sheet, labels: Label[], pause: Pause): Promise<Diagram | undefined> {
  const drawing = await traceDrawing(sheet, labels, pause);
  return drawing?.routes.length ? toDiagram(drawing, sheet.size) : undefined;
}
