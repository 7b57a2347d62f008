import fc from 'fast-check';
import mermaid from 'mermaid';
import { expect, test } from 'vitest';
import { writeMermaid } from '../../main/writers/mermaid.ts';

const box = { x: 0, y: 0, width: 100, height: 100 };
const TYPES = ['flowchart', 'sequence', 'class', 'er'];
const ENDS = {
  flowchart: [undefined, 'arrow'],
  sequence: ['arrow', 'arrow'],
  class: ['hollow diamond', 'triangle'],
  er: ['one', 'zero or more'],
};
const HOSTILE = [
  ...'"\'`#;:|&<>[]{}()\\/%$*_~-+=@!?.,\n\t\0\u2028ﬂ°¶ß：「订单😀',
  ...'end,subgraph ,direction TB,style ,classDef ,click n1 href ,%%{init: {}}%%,---,-->,->>,#35;,&lt;,$$x$$,**,fa:fa-ban,wrap:,PK,1. '.split(
    ',',
  ),
  ...'<br>,<img src=x onerror=alert(1)>,```,accTitle: ,title ,participant ,else ,int id,@{shape: circle},%% , ,word'.split(
    ',',
  ),
];
const hostile = fc.array(fc.constantFrom(...HOSTILE), { maxLength: 5 }).map((parts) => parts.join(''));

function diagramOf(type, [first, second, label, row, guard], shape = 'box') {
  const [start, end] = ENDS[type];
  const edge = { from: first, to: second, fromId: 'n1', toId: 'n2', label, start, end };
  return {
    kind: 'diagram',
    type,
    box,
    nodes: [
      { id: 'n1', text: first, box, shape, group: 'g1' },
      { id: 'n2', text: second, box, shape: 'box', rows: [row] },
    ],
    groups: [{ id: 'g1', text: guard, box }],
    edges: [edge, { ...edge, dashed: true, start: undefined }],
    frames: [
      {
        kind: 'alt',
        sections: [
          { guard, first: 0 },
          { guard, first: 1 },
        ],
        end: 2,
      },
    ],
    unsure: [{ nodes: [first], label, box }],
  };
}

test.for(TYPES)("Mermaid's parser accepts a %s diagram whatever its labels are", async (type) => {
  const shapes = fc.constantFrom('box', 'round', 'ellipse', 'diamond', 'cylinder', 'icon', 'text');
  const property = fc.asyncProperty(fc.array(hostile, { minLength: 5, maxLength: 5 }), shapes, async (texts, shape) => {
    const written = writeMermaid(diagramOf(type, texts, shape));
    expect(await mermaid.parse(written)).toMatchObject({ config: {} });
    expect(written.split('\n')).toHaveLength(writeMermaid(diagramOf(type, [...'abcde'])).split('\n').length);
    expect(written).not.toContain('`');
  });
  await fc.assert(property, { seed: 15, numRuns: 100 });
});

test.for(TYPES)('a hostile label is drawn as its own text in a %s diagram', async (type) => {
  const texts = ['a"] --> x["b', '<b>c</b> #35; 50%', 'go; end', 'int id', 'direction LR'];
  const { svg } = await mermaid.render('drawing', writeMermaid(diagramOf(type, texts)));
  const shown = svg
    .replace(/<style.*?<\/style>|<[^>]*>|\s/gs, '')
    .replace(/&(lt|gt|quot);/g, (_, name) => ({ lt: '<', gt: '>', quot: '"' })[name]);
  for (const text of texts.slice(0, 3)) expect(shown).toContain(text.replaceAll(' ', ''));
});

test('frames nest, and an unsure line is a comment and no edge', () => {
  const diagram = diagramOf('sequence', ['App', 'Store', 'get(key)', '', 'hit']);
  diagram.edges = ['ask', 'try', 'fail', 'bye'].map((label) => ({ fromId: 'n1', toId: 'n2', label, end: 'arrow' }));
  diagram.frames = [
    {
      kind: 'alt',
      sections: [
        { guard: 'hit', first: 1 },
        { guard: 'miss', first: 2 },
      ],
      end: 3,
    },
    { kind: 'loop', sections: [{ guard: 'twice', first: 1 }], end: 2 },
  ];
  expect(writeMermaid(diagram)).toBe(`sequenceDiagram
  participant n1 as App
  participant n2 as Store
  n1->>n2: ask
  alt hit
    loop twice
      n1->>n2: try
    end
  else miss
    n1->>n2: fail
  end
  n1->>n2: bye
  %% Unsure: a line labelled "get(key)" at "App" could not be followed`);
});
