/** Draws a seeded set of charts with their true values. See docs/charts.md. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { launchChromium } from '../../../test/corpus/browser.js';
import { LIBRARIES } from './libraries.js';
import { specsOf, truthOf } from './specs.js';

const { values: options, positionals: libraries } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: 'string', default: '.cache/charts/pictures' },
    modules: { type: 'string', default: '.cache/charts/node_modules' },
    seed: { type: 'string', default: '1' },
    python: { type: 'string', default: 'python3' },
  },
});

function tick(style, value) {
  if (value !== 0 && style === 'k') return `${value / 1000}k`;
  if (value !== 0 && style === '万') return `${value / 10_000}万`;
  return `${style === '$' ? '$' : ''}${value.toLocaleString('en')}`;
}

async function drawInBrowser(specs, { draw, scripts }) {
  const browser = await launchChromium();
  for (const [scale, group] of [1, 1.5].map((one) => [one, specs.filter((spec) => spec.scale === one)])) {
    const page = await browser.newPage({ deviceScaleFactor: scale, viewport: { width: 800, height: 440 } });
    for (const script of scripts) await page.addScriptTag({ path: join(options.modules, script) });
    // A library's dark defaults stay once they are set, so the dark charts come last.
    for (const spec of group.toSorted((a, b) => a.dark - b.dark)) {
      const { width, height } = spec;
      const style = `position:relative;width:${width}px;height:${height}px;background:${spec.dark ? '#1b1b1f' : '#fff'}`;
      await page.evaluate(`document.body.style.margin = 0; document.body.innerHTML = '<div style="${style}"></div>'`);
      await page.evaluate(
        `(${draw})(${JSON.stringify(spec)}, document.body.firstChild, (value) => (${tick})('${spec.ticks}', value))`,
      );
      const path = join(options.out, `${spec.name}.${spec.jpeg ? 'jpg' : 'png'}`);
      await page.screenshot({ path, clip: { x: 0, y: 0, width, height }, ...(spec.jpeg && { quality: 75 }) });
    }
  }
  await browser.close();
}

mkdirSync(options.out, { recursive: true });
for (const library of libraries) {
  const specs = specsOf(library, options.seed);
  for (const spec of specs) writeFileSync(join(options.out, `${spec.name}.json`), JSON.stringify(truthOf(spec)));
  if (library === 'matplotlib') {
    const script = fileURLToPath(new URL('draw.py', import.meta.url));
    execFileSync(options.python, [script, options.out], { input: JSON.stringify(specs) });
  } else await drawInBrowser(specs, LIBRARIES[library]);
}
