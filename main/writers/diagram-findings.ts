/** A diagram in words: that there is one, its main point, and its Mermaid. */
import type { Diagram, DiagramNode, Edge } from '../page/diagram.ts';
import { holdsCentreOf } from '../page/box.ts';
import { bestOf, shareOf } from '../page/statistics.ts';
import { linesOf } from '../page/tree.ts';
import type { FindingContext, Findings, Quote } from './finding.ts';
import { writeMermaid } from './mermaid.ts';

/** What each type is called, then its nodes and its edges. */
const NAMES: Record<Diagram['type'], string[]> = {
  flowchart: ['A flow diagram', 'node', 'edge'],
  sequence: ['A sequence diagram', 'participant', 'message'],
  class: ['A class diagram', 'class', 'relation'],
  er: ['An ER diagram', 'entity', 'relation'],
};
const PLURALS: Record<string, string> = { class: 'classes', entity: 'entities' };
const MOST_NAMED = 4;
/** With this share of a page's lines, the diagram is what the picture shows. */
const WHOLE_PICTURE = 0.6;

const counted = ({ length }: unknown[], noun: string): string =>
  `${length} ${length === 1 ? noun : (PLURALS[noun] ?? `${noun}s`)}`;

function extentOf({ type, nodes, edges, unsure }: Diagram): string {
  const doubt = unsure.length > 0 ? `, and ${counted(unsure, 'line')} that could not be followed` : '';
  return `${counted(nodes, NAMES[type][1])} and ${counted(edges, NAMES[type][2])}${doubt}`;
}

function listed(nodes: Pick<DiagramNode, 'text'>[], quote: Quote): string {
  const named = nodes.filter(({ text }) => text).map(({ text }) => quote(text));
  return (
    named.slice(0, MOST_NAMED).join(', ') + (named.length > MOST_NAMED ? ` and ${named.length - MOST_NAMED} more` : '')
  );
}

function mainPoint({ type, nodes, groups, edges, unsure }: Diagram, quote: Quote): string[] {
  const told = ({ from, to, label }: Edge): string =>
    `${quote(from)} to ${quote(to)}${label ? ` (${quote(label)})` : ''}`;
  if (type === 'sequence')
    return [`Its first message is from ${told(edges[0])}, and its last from ${told(edges[edges.length - 1])}.`];
  const has = (key: 'fromId' | 'toId', { id }: DiagramNode): boolean => edges.some((edge) => edge[key] === id);
  const sentence = (opening: string, members: Pick<DiagramNode, 'text'>[]): string[] =>
    members.some(({ text }) => text) ? [`${opening} ${listed(members, quote)}.`] : [];
  // Where a line was not followed, or has no direction, a node may only seem to be a start or an end.
  const isDirected = type === 'flowchart' && unsure.length === 0 && edges.every(({ start, end }) => end && !start);
  const hub = bestOf(nodes, ({ id }) => edges.filter(({ fromId, toId }) => id === fromId || id === toId).length);
  return [
    ...(isDirected
      ? [
          ...sentence(
            'It starts at',
            nodes.filter((node) => has('fromId', node) && !has('toId', node)),
          ),
          ...sentence(
            'It ends at',
            nodes.filter((node) => has('toId', node) && !has('fromId', node)),
          ),
        ]
      : sentence('The most lines meet at', hub ? [hub] : [])),
    ...sentence(
      'It branches at',
      nodes.filter(({ shape, id }) => shape === 'diamond' && edges.filter(({ fromId }) => fromId === id).length > 1),
    ),
    ...sentence('It has groups:', groups),
  ];
}

export function diagramFindings(diagrams: Diagram[], { elements, quote }: FindingContext): Findings {
  const opening = (diagram: Diagram): string => `${NAMES[diagram.type][0]} has ${extentOf(diagram)}`;
  const [first] = diagrams;
  const isWholePicture = shareOf(linesOf({ elements }), ({ box }) => holdsCentreOf(first.box, box)) >= WHOLE_PICTURE;
  return {
    status: diagrams.map((diagram) => `${opening(diagram)}: depth extract gives it as Mermaid.`),
    points: diagrams.map((diagram) => [`${opening(diagram)}.`, ...mainPoint(diagram, quote)].join(' ')),
    ...(isWholePicture && { subject: NAMES[first.type][0] }),
    data: diagrams.map((diagram) => ({
      kind: 'diagram',
      label: opening(diagram),
      value: writeMermaid(diagram),
      language: 'mermaid',
    })),
  };
}

export function describeDiagram(diagram: Diagram): { name: string; about: string; body: string } {
  const name = NAMES[diagram.type][0].replace(/^An? (.)/, (_, letter: string) => letter.toUpperCase());
  return { name, about: extentOf(diagram), body: `\`\`\`mermaid\n${writeMermaid(diagram)}\n\`\`\`` };
}
