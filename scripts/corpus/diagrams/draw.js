/**
 * Draws the seeded diagrams, each with its edges in NAME.json as the `sights` check reads them.
 * Usage: node scripts/corpus/diagrams/draw.js LIBRARIES OUT [FIRST_SEED] [LIBRARY...]. See docs/diagrams.md.
 */
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import sharp from 'sharp';
import { launchChromium } from '../../../test/corpus/browser.js';
import { createRandom } from '../../../test/corpus/random.js';
import { flowGraph, records, sequence } from './graphs.js';
import * as sources from './sources.js';

const [libraries, out, firstSeed = '1', ...chosen] = process.argv.slice(2);
const inLibraries = (...parts) => resolve(libraries, 'node_modules', ...parts);
const viz = await createRequire(inLibraries('.'))('@viz-js/viz').instance();
const browser = await launchChromium();
const GRID =
  'linear-gradient(#eee 1px,transparent 1px) 0 0/10px 10px,linear-gradient(90deg,#eee 1px,#fff 1px) 0 0/10px 10px';

async function shoot({ pick }, fill, background = 'white') {
  const page = await browser.newPage({
    deviceScaleFactor: pick([1, 1, 1.25, 2]),
    viewport: { width: 1600, height: 900 },
  });
  await page.setContent(`<div id="sheet" style="width:max-content;padding:16px;background:${background}"></div>`);
  await fill(page);
  const png = await page.locator('#sheet').screenshot();
  await page.close();
  return png;
}

const show = (page, svg) => page.evaluate((markup) => (document.querySelector('#sheet').innerHTML = markup), svg);

const withMermaid = (folder) => (graph, random) => {
  const theme = random.pick([undefined, undefined, 'neutral', 'forest', 'dark']);
  const fill = async (page) => {
    await page.addScriptTag({ path: inLibraries(folder, 'dist/mermaid.min.js') });
    const svg = await page.evaluate(
      async ([text, settings]) => {
        globalThis.mermaid.initialize(settings);
        return (await globalThis.mermaid.render('drawing', text)).svg;
      },
      [sources.mermaid(graph), theme ? { theme } : {}],
    );
    await show(page, svg.replace('max-width:', 'width:'));
  };
  return shoot(random, fill, theme === 'dark' ? '#1e1e1e' : 'white');
};

function drawCells({ nodes, edges }) {
  const graph = new globalThis.mxGraph(document.querySelector('#sheet'));
  const cells = nodes.map(({ text, box, style }) => graph.insertVertex(null, null, text, ...box, style));
  for (const { from, to, label, bends, style } of edges) {
    const edge = graph.insertEdge(null, null, label, cells[from], cells[to], style);
    edge.geometry.points = bends.map((point) => new globalThis.mxPoint(...point));
  }
  graph.refresh();
  const { x, y, width, height } = graph.getGraphBounds();
  Object.assign(graph.container.style, {
    width: `${x + width + 20}px`,
    height: `${y + height + 20}px`,
    overflow: 'hidden',
  });
}

const DRAWERS = {
  graphviz: (graph, random) =>
    shoot(random, (page) => show(page, viz.renderString(sources.dot(graph, random), { format: 'svg' }))),
  mermaid10: withMermaid('mermaid10'),
  mermaid: withMermaid('mermaid'),
  plantuml: (graph, random) =>
    execFileSync(
      'java',
      ['-XX:TieredStopAtLevel=1', '-jar', join(libraries, 'plantuml.jar'), '-pipe', '-charset', 'UTF-8'],
      { input: sources.plantuml(graph, random) },
    ),
  mxgraph(graph, random) {
    const layout = viz.renderJSON(sources.dot({ ...graph, group: undefined }, random).replace('{', '{ nodesep=0.6 '));
    const fill = async (page) => {
      await page.evaluate(() => Object.assign(globalThis, { mxLoadResources: false, mxLoadStylesheets: false }) && 0);
      await page.addScriptTag({ path: inLibraries('mxgraph/javascript/mxClient.min.js') });
      await page.evaluate(drawCells, sources.mxCells(graph, layout, random));
    };
    return shoot(random, fill, random.pick(['white', GRID]));
  },
  async d2(graph, random) {
    const { D2 } = await import(inLibraries('@terrastruct/d2/dist/node-esm/index.js'));
    const d2 = (DRAWERS.d2.engine ??= new D2());
    const { diagram, renderOptions } = await d2.compile(sources.d2(graph));
    const svg = await d2.render(diagram, {
      ...renderOptions,
      scale: 1,
      pad: 10,
      themeID: random.pick([0, 0, 1, 4, 200]),
    });
    return shoot(random, (page) => show(page, svg));
  },
};
/** A letter for each picture: flow chart, sequence, class diagram, or entities. D2 is kept out of all tuning. */
const PLAN = {
  graphviz: 'fffffff',
  mermaid10: 'ffffsce',
  mermaid: 'fffsce',
  plantuml: 'fffssce',
  mxgraph: 'ffffffff',
  d2: 'ffffffffss',
};
const MAKERS = {
  f: flowGraph,
  s: sequence,
  c: (random) => records(random, 'class'),
  e: (random) => records(random, 'er'),
};

mkdirSync(out, { recursive: true });
for (const library of chosen.length > 0 ? chosen : Object.keys(PLAN)) {
  for (const [index, letter] of [...PLAN[library]].entries()) {
    const seed = Number(firstSeed) + index;
    const random = createRandom(`${library} ${seed}`);
    const graph = MAKERS[letter](random);
    const png = await DRAWERS[library](graph, random);
    const path = join(out, `${library}-${seed}`);
    if (random.chance(0.25))
      await sharp(png).flatten({ background: 'white' }).jpeg({ quality: 75 }).toFile(`${path}.jpg`);
    else writeFileSync(`${path}.png`, png);
    const edges = graph.edges.map(({ from, to, label }) => ({
      from: graph.nodes[from].text,
      to: graph.nodes[to].text,
      label,
    }));
    writeFileSync(`${path}.json`, JSON.stringify({ kind: 'diagram', edges }));
  }
}
await browser.close();
// D2's worker never ends by itself.
process.exit();
