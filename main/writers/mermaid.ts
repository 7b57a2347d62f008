/** A diagram as Mermaid. Nodes go by their ids, and every word from the picture is escaped, so that it stays text. */
import type { Diagram, DiagramNode, Edge, Frame, Marker, NodeShape, UnsureEdge } from '../page/diagram.ts';

const INDENT = '  ';
/** Signs that mean nothing inside a label of any kind of diagram. An underscore does only between letters. */
const SPECIAL =
  /[^\p{L}\p{N} .,?!/()'=+@_，。、？！（）：“”-]|[ﬂµ]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[-+]|(?<=^\d+)[.)](?= )/gu;
/** Mermaid takes any line with these words for a command, even inside quotes. */
const COMMAND = /(?<=direction) /gi;

const entity = (sign: string): string => `#${sign.codePointAt(0)};`;

/** Mermaid has no empty label. */
function escaped(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line.replace(SPECIAL, entity).replace(COMMAND, entity) || '(no text read)';
}

const quoted = (text: string): string => `"${escaped(text)}"`;
const indented = (lines: string[]): string[] => lines.map((line) => INDENT + line);

const BRACKETS: Record<NodeShape, string[]> = {
  box: ['[', ']'],
  round: ['(', ')'],
  ellipse: ['([', '])'],
  diamond: ['{', '}'],
  cylinder: ['[(', ')]'],
  icon: ['[', ']'],
  text: ['[', ']'],
};

function flowNode({ id, text, shape, rows = [] }: DiagramNode): string {
  return id + BRACKETS[shape].join(`"${[text, ...rows].map(escaped).join('<br>')}"`);
}

function flowEdge({ fromId, toId, label, dashed, start, end }: Edge): string {
  const line = end ? `${start ? '<' : ''}${dashed ? '-.->' : '-->'}` : dashed ? '-.-' : '---';
  return `${fromId} ${line}${label ? `|${quoted(label)}|` : ''} ${toId}`;
}

function membersOf(diagram: Diagram, id?: string): string[] {
  const groups = diagram.groups.filter(({ group }) => group === id);
  return [
    ...diagram.nodes.filter(({ group }) => group === id).map(flowNode),
    ...groups.flatMap((group) => [
      `subgraph ${group.id}[${quoted(group.text)}]`,
      ...indented(membersOf(diagram, group.id)),
      'end',
    ]),
  ];
}

/** The word that opens each further section. The other kinds have only one. */
const NEXT_SECTION: Partial<Record<Frame['kind'], string>> = { alt: 'else', par: 'and', critical: 'option' };

/** The messages from `first` up to `end`, with those of the frames among them set in. */
function messagesOf(edges: Edge[], frames: Frame[], first: number, end: number): string[] {
  const startOf = ({ sections }: Frame): number => sections[0].first;
  const at = frames.findIndex((one) => startOf(one) >= first && startOf(one) < one.end && one.end <= end);
  if (at < 0)
    return edges
      .slice(first, end)
      .map(
        ({ fromId, toId, label, dashed, start }) =>
          `${fromId}${start ? '<<' : ''}${dashed ? '--' : '-'}>>${toId}: ${escaped(label ?? '')}`,
      );
  const [frame, later] = [frames[at], frames.slice(at + 1)];
  const sections = NEXT_SECTION[frame.kind] ? frame.sections : frame.sections.slice(0, 1);
  return [
    ...messagesOf(edges, [], first, startOf(frame)),
    ...sections.flatMap(({ guard, first: from }, index) => [
      `${index === 0 ? frame.kind : NEXT_SECTION[frame.kind]}${guard.trim() && ` ${escaped(guard)}`}`,
      ...indented(messagesOf(edges, later, from, sections[index + 1]?.first ?? frame.end)),
    ]),
    'end',
    ...messagesOf(edges, later, frame.end, end),
  ];
}

/** As each is written at the left and at the right end of a line. */
const UML_ENDS: Partial<Record<Marker, string[]>> = {
  'arrow': ['<', '>'],
  'triangle': ['<|', '|>'],
  'diamond': ['*', '*'],
  'hollow diamond': ['o', 'o'],
};
const ER_ENDS: Partial<Record<Marker, string[]>> = {
  'one': ['||', '||'],
  'zero or one': ['|o', 'o|'],
  'one or more': ['}|', '|{'],
  'zero or more': ['}o', 'o{'],
};

function relation({ fromId, toId, dashed, start, end }: Edge, ends: typeof UML_ENDS): string {
  return `${fromId} ${(start && ends[start]?.[0]) ?? ''}${dashed ? '..' : '--'}${(end && ends[end]?.[1]) ?? ''} ${toId}`;
}

/** A leading sign is UML's visibility. Brackets make a method, which must be well formed. */
function member(row: string): string {
  const [, sign = '', rest] = /^([-+](?=\w))?(.*)$/s.exec(row) as string[];
  return sign + (/^[a-z][\w ]*\([^()]*\)[\w :]*$/i.test(rest) ? escaped(rest) : escaped(rest).replace(/[()]/g, entity));
}

const isCounted = ({ start, end }: Edge): boolean => [start, end].every((marker) => marker && ER_ENDS[marker]);

/** An entity's row is a type and a name, which cannot be escaped. Any other row goes into a comment. */
function attribute(row: string, index: number): string {
  const isPlain = /^(?:(?![PFU]K\b|direction)[a-z]\w*(?: |$)){2}(?:[PFU]K)?$/i.test(row);
  return isPlain ? row : `field f${index + 1} ${quoted(row)}`;
}

const WRITERS: Record<Diagram['type'], (diagram: Diagram) => string[]> = {
  flowchart: (diagram) => [
    `flowchart ${diagram.box.width > 1.5 * diagram.box.height ? 'LR' : 'TD'}`,
    ...membersOf(diagram),
    ...diagram.edges.map(flowEdge),
  ],
  sequence: ({ nodes, edges, frames }) => [
    'sequenceDiagram',
    ...nodes.map(({ id, text }) => `participant ${id} as ${escaped(text)}`),
    ...messagesOf(edges, frames, 0, edges.length),
  ],
  class: ({ nodes, edges }) => [
    'classDiagram',
    ...nodes.flatMap(({ id, text, rows = [] }) => [
      `class ${id}[${quoted(text)}]`,
      ...rows.map((row) => `${id} : ${member(row)}`),
    ]),
    ...edges.map((edge) => relation(edge, UML_ENDS) + (edge.label ? ` : ${escaped(edge.label)}` : '')),
  ],
  er: ({ nodes, edges }) => [
    'erDiagram',
    ...nodes.flatMap(({ id, text, rows = [] }) => [`${id}[${quoted(text)}] {`, ...indented(rows.map(attribute)), '}']),
    // Mermaid has no relation without counts.
    ...edges.map((edge) => {
      const label = edge.label ? quoted(edge.label) : '""';
      return isCounted(edge)
        ? `${relation(edge, ER_ENDS)} : ${label}`
        : `%% ${edge.fromId} is related to ${edge.toId} : ${label}, with counts that were not read`;
    }),
  ],
};

function unsureComment({ nodes, label }: UnsureEdge): string {
  return `%% Unsure: a line${label ? ` labelled ${quoted(label)}` : ''} at ${nodes.map(quoted).join(', ')} could not be followed`;
}

export function writeMermaid(diagram: Diagram): string {
  const [header, ...body] = WRITERS[diagram.type](diagram);
  return [header, ...indented([...body, ...diagram.unsure.map(unsureComment)])].join('\n');
}
