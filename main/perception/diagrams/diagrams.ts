/** Finds a diagram on a page, and reads its nodes and edges. */
import { type Box, holdsCentreOf, intersection, padded, wholeOf } from '../../page/box.ts';
import type { Diagram } from '../../page/diagram.ts';
import type { Pixels } from '../../page/pixels.ts';
import { areaOf, boundsOf, heightOf, type Rect, shareInside, toBox, toRect } from '../../page/rect.ts';
import { quantile, sumOf } from '../../page/statistics.ts';
import { moved } from '../../page/tree.ts';
import type { Finder } from '../findings/finder.ts';
import { likelyNodes } from './evidence.ts';
import { readGraph } from './graph.ts';
import { diagramLabelsOf, distinct, isPieceOfLine, type Label } from './labels.ts';
import { readSequence } from './sequence.ts';
import { commonColour, type Cut, cutSheet } from './sheet.ts';

/** A larger area is reduced to this many pixels. */
const MOST_PIXELS = 3_000_000;
/** In pixels. Larger text is reduced towards the first. Under the second, arrowheads cannot be seen. */
const TEXT_SIZE = { ample: 14, least: 6 };
const MOST_LABELS = 600;
/** Of the text in its area, the share that a diagram must account for. Arrows drawn on a screenshot explain little. */
const LEAST_EXPLAINED = 0.45;
/** Of its lines, the share that must be plain arrows from one named node to another. */
const LEAST_ARROWS = 0.3;

/** The share of the text among a diagram's nodes that is their own, without the share of them that lie furthest out. */
const LEAST_NODE_TEXT = 0.2;
const OUTLYING = 0.1;

function around(pixels: Pixels, rects: Rect[], margin: number): Rect {
  return toRect(intersection(wholeOf(pixels), padded(toBox(boundsOf(rects)), Math.round(margin))));
}

/** The cells of a table can look like nodes too, but only a few do, with much other text among them. */
function areLostInText(nodes: Label[], labels: Label[]): boolean {
  const edge = (side: keyof Rect, share: number): number =>
    quantile(
      nodes.map((node) => node[side]),
      share,
    );
  const [low, high] = [OUTLYING, 1 - OUTLYING];
  const core = {
    left: edge('left', low),
    top: edge('top', low),
    right: edge('right', high),
    bottom: edge('bottom', high),
  };
  const lengthIn = (some: Label[]): number => sumOf(some, (label) => shareInside(label, core) * label.text.length);
  return lengthIn(nodes) < LEAST_NODE_TEXT * lengthIn(labels);
}

function cutFor(pixels: Pixels, nodes: Label[], size: number): Cut {
  const handy = Math.max(1, Math.floor(size / TEXT_SIZE.ample));
  const whole = toRect(wholeOf(pixels));
  const area = areaOf(whole) / handy ** 2 <= MOST_PIXELS ? whole : around(pixels, nodes, 25 * size);
  const step = Math.max(handy, Math.ceil(Math.sqrt(areaOf(area) / MOST_PIXELS)));
  return { area, step, margin: Math.ceil((2 * size) / step) };
}

function onSheet({ left, top, right, bottom, ...words }: Label, { area, step, margin }: Cut): Label {
  const [x, y] = [area.left - margin * step, area.top - margin * step];
  return {
    left: Math.floor((left - x) / step),
    top: Math.floor((top - y) / step),
    right: Math.ceil((right - x) / step),
    bottom: Math.ceil((bottom - y) / step),
    ...words,
  };
}

function onPage(box: Box, { area, step, margin }: Cut): Box {
  const [x, y, width, height] = [box.x - margin, box.y - margin, box.width, box.height].map((length) =>
    Math.round(length * step),
  );
  return intersection({ x: area.left + x, y: area.top + y, width, height }, toBox(area));
}

/** Boxes and lines are on every screen. Arrows between named shapes, which explain the text among them, are not. */
function isConvincing({ nodes, groups, edges, unsure, box }: Diagram, labels: Label[]): boolean {
  const named = new Set(
    [...nodes.filter(({ text, shape }) => text && shape !== 'text'), ...groups].map(({ id }) => id),
  );
  const arrows = edges.filter(
    ({ fromId, toId, start, end }) =>
      end && start !== 'arrow' && fromId !== toId && named.has(fromId) && named.has(toId),
  );
  const joined = nodes.filter(({ id }) => edges.some(({ fromId, toId }) => id === fromId || id === toId));
  const explained =
    sumOf(joined, ({ text, rows = [] }) => text.length + rows.join('').length) +
    sumOf(edges, ({ label = '' }) => label.length);
  // A single arrow must explain the whole page.
  const rivals = arrows.length > 1 ? labels.filter((label) => holdsCentreOf(box, toBox(label))) : labels;
  return (
    arrows.length > 0 &&
    arrows.length >= LEAST_ARROWS * (edges.length + unsure.length) &&
    explained >= LEAST_EXPLAINED * sumOf(rivals, ({ text }) => text.length)
  );
}

export const findDiagrams: Finder = async ({ pixels, segments, found, pause, trace }) => {
  const charts = found.filter(({ kind }) => kind === 'chart').map(({ box }) => toRect(box));
  const all = segments
    .flatMap(diagramLabelsOf)
    .filter((label) => !charts.some((chart) => shareInside(label, chart) > 0.5));
  const nodes = likelyNodes(pixels, all);
  if (nodes.length < 2 || areLostInText(nodes, all)) return [];
  const size = quantile(nodes.map(heightOf), 0.65);
  const cut = cutFor(pixels, nodes, size);
  const inside = all.filter((label) => shareInside(label, cut.area) > 0.9);
  if (size / cut.step < TEXT_SIZE.least || inside.length > MOST_LABELS) return [];
  const sheet = await cutSheet(
    pixels,
    cut,
    size / cut.step,
    commonColour(pixels, around(pixels, nodes, 6 * size)),
    pause,
  );
  const labels = distinct(inside)
    .map((label) => onSheet(label, cut))
    .filter((label) => !isPieceOfLine(sheet, label));
  await pause();
  const read = (await readSequence(sheet, labels, pause)) ?? (await readGraph(sheet, labels, pause));
  if (!read || !isConvincing(read, labels)) return [];
  const diagram = moved(read, (box) => onPage(box, cut));
  await trace?.('diagram', pixels, [
    ...[...diagram.groups, ...diagram.nodes].map(({ box, id }) => ({ box, label: id, colour: 'blue' })),
    ...diagram.unsure.map(({ box }) => ({ box, label: 'unsure', colour: 'red' })),
  ]);
  return [
    {
      ...diagram,
      confidence: Number((diagram.edges.length / (diagram.edges.length + diagram.unsure.length)).toFixed(2)),
    },
  ];
};
