/**
 * Renders pages for the scene network, and prints each one as a line of JSON for label.py.
 * Usage: node render.js ASSET_FOLDER FIRST_SEED COUNT | python label.py PAGE_FOLDER
 */
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../../../test/corpus/browser.js';
import { createRandom } from '../../../test/corpus/random.js';
import { loadArt } from './pages/art.js';
import { LIBRARIES } from './pages/library-kits.js';
import { ALIASED } from './pages/look.js';
import { composeNotes, composeOverlays, penColour } from './pages/overlays.js';
import { composePage, PAGE } from './pages/page.js';
import { loadCorpus } from './pages/words.js';

const [assets, first, count] = [resolve(process.argv[2]), Number(process.argv[3]), Number(process.argv[4])];
const here = (name) => new URL(name, import.meta.url);
const CODE = ['zod/src', 'undici/lib', 'commander', 'node-gyp'].map((name) => resolve('node_modules', name));

async function openStage() {
  const aliased = ALIASED.map(
    (family) =>
      `<match target="font"><test name="family"><string>${family}</string></test><edit name="antialias"><bool>false</bool></edit><edit name="embeddedbitmap"><bool>true</bool></edit><edit name="hintstyle"><const>hintfull</const></edit></match>`,
  );
  const fontConfig = join(assets, 'fonts.conf');
  writeFileSync(
    fontConfig,
    `<fontconfig><dir>/usr/share/fonts</dir><dir>${assets}/fonts</dir><cachedir>${assets}/font-cache</cachedir>${aliased.join('')}</fontconfig>`,
  );
  const sheets = Object.entries(LIBRARIES)
    .filter(([, { sheet }]) => sheet)
    .map(([name, { sheet }]) => `<link id="${name}" rel="stylesheet" href="node_modules/${sheet}">`);
  const stage = join(assets, 'stage.html');
  writeFileSync(
    stage,
    `<!doctype html><meta charset="utf-8">${sheets.join('')}<style>@import url(${here('stage.css')});</style><script src="${here('stage.js')}"></script><body>`,
  );
  const browser = await launchChromium({ ...process.env, FONTCONFIG_FILE: fontConfig });
  const tab = await browser.newPage({ viewport: null });
  await tab.goto(pathToFileURL(stage).href);
  return { browser, tab, devTools: await tab.context().newCDPSession(tab) };
}

const { browser, tab, devTools } = await openStage();
const [corpus, art] = [loadCorpus(CODE), loadArt(assets)];
/** JSON crosses to the browser many times faster than Playwright's own form does. */
const call = async (name, argument) =>
  JSON.parse(await tab.evaluate(`(async () => JSON.stringify(await ${name}(${JSON.stringify(argument)}) ?? null))()`));

async function shoot(className) {
  await call('document.documentElement.classList.add', className);
  return (await devTools.send('Page.captureScreenshot', { optimizeForSpeed: true })).data;
}

async function render(seed) {
  const random = createRandom(`scene ${seed}`);
  const page = composePage(random, corpus, art);
  const { html, library, dark, width, height, scale } = page;
  await devTools.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: scale, mobile: false });
  await call('show', { html, library, dark });
  let layers = await call('measure');
  const targets = layers.flatMap(({ lines, controls }) => [...lines, ...controls]);
  const colour = random.chance(page.paper ? 0.12 : 0.4) ? penColour(random) : undefined;
  const typed =
    colour && random.chance(0.6)
      ? composeNotes(
          random,
          page,
          [...targets, ...layers.flatMap(({ cover, inks }) => [cover ?? [], inks].flat())],
          colour,
        )
      : { notes: [] };
  if (typed.notes.length > 0) {
    await call('((html) => document.body.insertAdjacentHTML("beforeend", html))', typed.html);
    layers = await call('measure');
  }
  const overlays = [];
  for (const { steps, ...overlay } of composeOverlays(random, page, targets, typed.notes, colour))
    overlays.push({ ...overlay, png: await call('paint', { steps, scale, ...PAGE }) });
  const shots = [await shoot('whole'), await shoot('text-only'), await shoot('no-ink')];
  return { seed, scale, paper: Boolean(page.paper), aliased: page.fonts.aliased, layers, overlays, shots };
}

for (let seed = first; seed < first + count; seed++) {
  if (!process.stdout.write(`${JSON.stringify(await render(seed))}\n`)) await once(process.stdout, 'drain');
}
await browser.close();
