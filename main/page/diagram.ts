/** A diagram as nodes and edges. */
import type { Box } from './box.ts';
import type { Placed } from './placed.ts';

export type NodeShape = 'box' | 'round' | 'ellipse' | 'diamond' | 'cylinder' | 'icon' | 'text';

/** What a line ends in: an arrowhead, a sign of UML, or a crow's-foot count. */
export type Marker =
  | 'arrow'
  | 'triangle'
  | 'diamond'
  | 'hollow diamond'
  | 'one'
  | 'zero or one'
  | 'one or more'
  | 'zero or more';

export interface DiagramGroup {
  /** Letters and digits, unique in its diagram. Texts can be alike, or empty. */
  id: string;
  text: string;
  box: Box;
  /** The id of the group that it stands in. */
  group?: string;
}

export interface DiagramNode extends DiagramGroup {
  shape: NodeShape;
  /** The fields of a class or an entity. */
  rows?: string[];
}

export interface Edge {
  /** The text of a node or a group. */
  from: string;
  to: string;
  fromId: string;
  toId: string;
  label?: string;
  dashed?: true;
  /** At `from` and at `to`. An edge with neither has no direction. */
  start?: Marker;
  end?: Marker;
}

/** A line that could not be followed from one node to one other. */
export interface UnsureEdge {
  /** The texts of the nodes that it touches. */
  nodes: string[];
  label?: string;
  box: Box;
}

export const FRAME_KINDS = ['alt', 'opt', 'loop', 'par', 'critical', 'break'] as const;

/** A frame round the messages of a sequence, which count from 0. */
export interface Frame {
  kind: (typeof FRAME_KINDS)[number];
  /** Each with its condition and its first message. */
  sections: { guard: string; first: number }[];
  /** The first message after it. */
  end: number;
}

export interface Diagram extends Placed {
  kind: 'diagram';
  type: 'flowchart' | 'sequence' | 'class' | 'er';
  nodes: DiagramNode[];
  groups: DiagramGroup[];
  /** In a sequence, in their order. */
  edges: Edge[];
  /** An outer one comes before those inside it. */
  frames: Frame[];
  unsure: UnsureEdge[];
}

export const isCount = (marker?: Marker): boolean => marker !== undefined && /one|more/.test(marker);
