/** A graph in the language of each library, with a seeded look. */
const each = (items, write) => items.map(write).join('\n');
const colon = (label) => (label ? ` : ${label}` : '');
const CLASS_ARROWS = { arrow: '-->', triangle: '--|>', diamond: '--*' };

/** The messages, with a frame round the third to the fifth. Mermaid and PlantUML write these alike. */
function messages({ edges, frame, active }, arrow) {
  const lines = edges.map((edge) => `n${edge.from} ${edge.dashed ? '-' : ''}${arrow} n${edge.to} : ${edge.label}`);
  if (frame) {
    const otherwise = frame.kind === 'alt' ? [`else ${frame.guards[1]}`] : [];
    lines.splice(2, 3, `${frame.kind} ${frame.guards[0]}`, lines[2], lines[3], ...otherwise, lines[4], 'end');
  }
  if (active) lines.splice(1, 0, `activate n${edges[0].to}`);
  return [...lines, active ? `deactivate n${edges[0].to}` : ''].join('\n');
}

function relations({ type, nodes, edges }) {
  const name = (index) => nodes[index].text;
  const [word, arrow] = type === 'er' ? ['', () => '||--o{'] : ['class ', ({ head }) => CLASS_ARROWS[head]];
  return `${each(nodes, ({ text, fields }) => `${word}${text} {\n${each(fields, (field) => `int ${field}`)}\n}`)}
${each(edges, (edge) => `${name(edge.from)} ${arrow(edge)} ${name(edge.to)}${colon(edge.label)}`)}`;
}

export function dot({ nodes, edges, group, across }, { pick }) {
  const shapes = { box: 'box', round: 'Mrecord', ellipse: 'ellipse', diamond: 'diamond', cylinder: 'cylinder' };
  const font = `fontname="${pick(['Helvetica', 'Times'])}"`;
  const fill = pick(['', 'style=filled fillcolor=lightyellow', 'style=filled color="#3b6ea5" fontcolor=white']);
  return `digraph { rankdir=${across ? 'LR' : 'TB'} splines=${pick(['true', 'true', 'polyline'])} ${font}
node [${font} ${fill}] edge [${font} arrowhead=${pick(['normal', 'normal', 'vee', 'empty'])}]
${each(nodes, ({ text, shape }, index) => `n${index} [label="${text}" shape=${shapes[shape]}]`)}
${group ? `subgraph cluster { label="${group.text}" ${each(group.members, (index) => `n${index}`)} }` : ''}
${each(edges, ({ from, to, label = '', dashed }) => `n${from} -> n${to} [label=" ${label}" style=${dashed ? 'dashed' : 'solid'}]`)} }`;
}

export function mermaid(graph) {
  const { type, nodes, edges, group, across } = graph;
  if (type === 'sequence')
    return `sequenceDiagram\n${each(nodes, ({ text }, index) => `participant n${index} as ${text}`)}\n${messages(graph, '->>')}`;
  if (type !== 'flow') return `${type}Diagram\n${relations(graph)}`;
  const shapes = { box: '[_]', round: '(_)', ellipse: '([_])', diamond: '{_}', cylinder: '[(_)]' };
  return `flowchart ${across ? 'LR' : 'TD'}
${each(nodes, ({ text, shape }, index) => `n${index}${shapes[shape].replace('_', text)}`)}
${group ? `subgraph g [${group.text}]\n${each(group.members, (index) => `n${index}`)}\nend` : ''}
${each(edges, ({ from, to, label, dashed }) => `n${from} ${dashed ? '-.->' : '-->'}${label ? `|${label}|` : ''} n${to}`)}`;
}

function plantumlBody(graph) {
  const { type, nodes, edges, group, across } = graph;
  if (type === 'sequence')
    return `${each(nodes, ({ text }, index) => `${['actor', 'participant'][Math.sign(index + (edges.length % 2))]} "${text}" as n${index}`)}\n${messages(graph, '->')}`;
  if (type !== 'flow') return relations(graph).replace(/^(?=\w+ \{)/gm, 'entity ');
  const shapes = { box: 'rectangle', round: 'component', ellipse: 'usecase', diamond: 'node', cylinder: 'database' };
  const declare = (index) => `${shapes[nodes[index].shape]} "${nodes[index].text}" as n${index}`;
  return `${across ? 'left to right direction' : ''}
${each(nodes, (_, index) => (group?.members.includes(index) ? '' : declare(index)))}
${group ? `rectangle "${group.text}" {\n${each(group.members, declare)}\n}` : ''}
${each(edges, ({ from, to, label, dashed }) => `n${from} ${dashed ? '..>' : '-->'} n${to}${colon(label)}`)}`;
}

export function plantuml(graph, { pick }) {
  return `@startuml\n!pragma layout smetana\n${pick(['', 'skin rose'])}\nscale ${pick([1, 1.25, 1.5])}\n${plantumlBody(graph)}\n@enduml`;
}

export function d2({ type, nodes, edges, group, across }) {
  const shapes = { box: 'rectangle', round: 'rectangle', ellipse: 'oval', diamond: 'diamond', cylinder: 'cylinder' };
  const id = (index) => `${group?.members.includes(index) ? 'g.' : ''}n${index}`;
  return `${type === 'sequence' ? 'shape: sequence_diagram' : `direction: ${across ? 'right' : 'down'}`}
${group ? `g: ${group.text}` : ''}
${each(nodes, ({ text, shape = 'box' }, index) => `${id(index)}: "${text}" {shape: ${shapes[shape]}}`)}
${each(edges, ({ from, to, label = '', dashed }) => `${id(from)} -> ${id(to)}: "${label}" {style.stroke-dash: ${dashed ? 3 : 0}}`)}`;
}

/** What mxGraph, the engine of draw.io, needs: places from a Graphviz layout, and styles that drawing programs have. */
export function mxCells({ nodes, edges }, layout, { pick }) {
  const shapes = {
    box: '',
    round: 'rounded=1',
    ellipse: 'shape=ellipse;perimeter=ellipsePerimeter',
    diamond: 'shape=rhombus;perimeter=rhombusPerimeter',
    cylinder: 'shape=cylinder',
  };
  const look = pick([
    'fillColor=#ffffff;strokeColor=#000000;fontColor=#000000',
    'fillColor=#dae8fc;gradientColor=#7ea6e0;strokeColor=#6c8ebf;fontColor=#000000;shadow=1',
    'fillColor=#4472c4;strokeColor=none;fontColor=#ffffff',
    'fillColor=#d5e8d4;strokeColor=#82b366;strokeWidth=2;fontColor=#333333;shadow=1',
  ]);
  const icon = 'shape=actor;verticalLabelPosition=bottom;verticalAlign=top;fontColor=#000000';
  const line = `${pick(['edgeStyle=orthogonalEdgeStyle', 'edgeStyle=orthogonalEdgeStyle;rounded=1', ''])};endArrow=${pick(['classic', 'block', 'open'])};strokeColor=${pick(['#000000', '#4472c4', '#666666'])};strokeWidth=${pick([1, 1, 2])};perimeterSpacing=${pick([0, 0, 5])};fontColor=#000000;labelBackgroundColor=#ffffff`;
  const height = Number(layout.bb.split(',')[3]);
  const pointOf = ([x, y]) => [1.5 * x + 70, 1.5 * (height - y) + 30];
  return {
    nodes: nodes.map(({ text, shape }, index) => {
      const [x, y] = pointOf(
        layout.objects
          .find(({ name }) => name === `n${index}`)
          .pos.split(',')
          .map(Number),
      );
      const isIcon = index === 0 && edges.length % 2 === 0;
      const [w, h] = isIcon ? [30, 40] : shape === 'diamond' ? [130, 64] : [104, shape === 'cylinder' ? 64 : 44];
      return { text, box: [x - w / 2, y - h / 2, w, h], style: `fontSize=13;${look};${isIcon ? icon : shapes[shape]}` };
    }),
    edges: edges.map(({ from, to, label, dashed }) => {
      const id = (index) => layout.objects.findIndex(({ name }) => name === `n${index}`);
      const curve = layout.edges.find(({ tail, head }) => tail === id(from) && head === id(to))._draw_.at(-1).points;
      const bends = curve.length > 4 ? curve.filter((_, at) => at % 3 === 0).slice(1, -1) : [];
      return { from, to, label, bends: bends.map(pointOf), style: `fontSize=12;${line};dashed=${Number(dashed)}` };
    }),
  };
}
