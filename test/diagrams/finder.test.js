/** The finder is given the browser's own boxes of the text, as a PDF's text layer would give them. */
import mermaid from 'mermaid';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { toPixels } from '../../main/documents/images/pixels.ts';
import { findDiagrams } from '../../main/perception/diagrams/diagrams.ts';
import { writeMermaid } from '../../main/writers/mermaid.ts';
import { launchChromium } from '../corpus/browser.js';
import { scratchHome } from '../support/home.js';
import { needProgram } from '../support/needs.js';
import { DRAWINGS, LOOK_ALIKES, TANGLE } from './drawings.js';

let launching;
const pages = {};
afterAll(async () => (await launching)?.close());

function textsOnPage() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const { left, top, right, bottom, height } = range.getBoundingClientRect();
    // The box of a line is higher than its ink.
    const edges = { left, top: top + 0.12 * height, right, bottom: bottom - 0.08 * height };
    if (right > left) texts.push({ text: walker.currentNode.data.trim(), edges });
  }
  return texts;
}

async function draw(context, markup, scale = 1) {
  needProgram(context, 'chromium');
  const page = await (pages[scale] ??= (await (launching ??= launchChromium())).newPage({ deviceScaleFactor: scale }));
  await page.setContent(
    `<body style="margin:0;padding:12px;width:max-content;font-family:'DejaVu Sans','Noto Sans CJK SC'">${markup}`,
  );
  const [png, texts] = [await page.locator('body').screenshot(), await page.evaluate(textsOnPage)];

  const segments = texts.map(({ text, edges }) => ({
    text,
    confidence: 1,
    ...Object.fromEntries(Object.entries(edges).map(([side, at]) => [side, Math.round(at * scale)])),
  }));
  return { png, segments };
}

async function find({ png, segments }) {
  const pixels = await toPixels(sharp(png).removeAlpha());
  return findDiagrams({ pixels, segments, rules: [], surfaces: [], found: [], notices: [], pause: async () => {} });
}

async function findInMermaid(context, source) {
  const { svg, width } = await mermaid.render('drawing', source);
  return find(await draw(context, `<div style="width:${width}px">${svg}</div>`));
}

const describeEdge = ({ from, to, label, dashed, start, end }) =>
  `${from} ${start ? '<' : ''}${dashed ? '..' : ''}${end ? '>' : '-'} ${to}${label ? `: ${label}` : ''}`;

test.for(Object.keys(DRAWINGS))('follows %s, also at double size as a JPEG', async (name, context) => {
  const { markup, edges } = DRAWINGS[name];
  const large = await draw(context, markup, 2);
  for (const picture of [
    await draw(context, markup),
    { ...large, png: await sharp(large.png).jpeg({ quality: 80 }).toBuffer() },
  ]) {
    const [diagram] = await find(picture);
    expect(diagram.edges.map(describeEdge).sort()).toEqual(edges.toSorted());
    expect(diagram.unsure).toEqual([]);
  }
});

test('puts nodes into their group', async (context) => {
  const [diagram] = await find(await draw(context, DRAWINGS['a fork into a group, with shadows on a grid'].markup));
  expect(writeMermaid(diagram)).toMatch(/"Proxy".*\n  subgraph g1\["Cluster"\]\n.*"Billing".*\n.*"Search".*\n  end/);
});

test('names the lines that cannot be followed, and guesses no edge for them', async (context) => {
  const [{ edges, unsure }] = await find(await draw(context, TANGLE));
  expect(edges.map(describeEdge)).toEqual(['South > Cellar', 'Cellar > Stairs', 'Stairs > Attic']);
  expect(unsure.map(({ nodes }) => nodes.toSorted().join()).sort()).toEqual(['East,North,South,West', 'Stairs']);
});

test.for(Object.keys(LOOK_ALIKES))('sees no diagram in %s', async (name, context) => {
  expect(await find(await draw(context, LOOK_ALIKES[name]))).toEqual([]);
});

test('a sequence comes back as the Mermaid that drew it', async (context) => {
  const source = `sequenceDiagram
  participant n1 as Till
  participant n2 as Bank
  participant n3 as Ledger
  n1->>n2: pay(card)
  n2->>n2: check limit
  alt enough
    loop each item
      n2->>n3: book
    end
    n2-->>n1: receipt
  else too little
    n2-->>n1: refused
  end
  n1->>n3: close day`;
  expect(writeMermaid((await findInMermaid(context, source))[0])).toBe(source);
});

test('entities keep their rows and their counts', async (context) => {
  const [diagram] = await findInMermaid(
    context,
    'erDiagram\nDepot {\nint id PK\n}\nTruck {\nint load\n}\nTrip {\ndate day\n}\nDepot ||--o{ Truck : keeps\nTruck ||--|{ Trip : makes',
  );
  expect(diagram).toMatchObject({
    type: 'er',
    nodes: [{ text: 'Depot', rows: ['int id PK'] }, { text: 'Truck' }, { text: 'Trip' }],
    edges: [
      { from: 'Depot', to: 'Truck', label: 'keeps', start: 'one', end: 'zero or more' },
      { from: 'Truck', to: 'Trip', label: 'makes', start: 'one', end: 'one or more' },
    ],
  });
});

test('classes keep their members and the signs of UML', async (context) => {
  const [diagram] = await findInMermaid(
    context,
    'classDiagram\nCar : +int seats\nVehicle : +start()\nFleet : -name\nCar --|> Vehicle\nVehicle --* Fleet',
  );
  expect(diagram).toMatchObject({
    type: 'class',
    nodes: [{ rows: ['+int seats'] }, { rows: ['+start()'] }, { rows: ['-name'] }],
    edges: [
      { from: 'Car', to: 'Vehicle', end: 'triangle' },
      { from: 'Vehicle', to: 'Fleet', end: 'diamond' },
    ],
  });
});

test('each depth tells of a diagram in its own way', async (context) => {
  const home = scratchHome(context);
  const { png } = await draw(context, DRAWINGS['elbows, a decision and a way back'].markup, 2);
  const path = home.write('flow.png', png);
  const results = {};
  for (const depth of ['ocr', 'summary', 'extract', 'detailed'])
    results[depth] = await home.look(path, '--depth', depth);
  expect(results.ocr.text).not.toContain('-->');
  expect(JSON.stringify(results.ocr.findings)).toMatch(/flow diagram.*extract/);
  expect(results.summary.text).toMatch(/branches at .Paid/);
  for (const { text } of [results.extract, results.detailed])
    expect(text).toMatch(/```mermaid\n\s*flowchart[^`]*n1 --> n2/);
  for (const { notices } of Object.values(results))
    expect(notices.map(({ code }) => code)).not.toContain('mostly_picture');
});
