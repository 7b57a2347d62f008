/**
 * Renders seeded screenshots with their exact text into .cache/corpus.
 *
 * Every file in layouts/ exports `{ kind: (kit) => ({ html, text, facts? }) }`, where the kit is
 * `{ random, tokens, look }`. The picture is of the body, which shrinks to fit the HTML.
 */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/needs.js';
import { launchChromium } from './browser.js';
import { chooseLook, FONTS, pageHtml } from './look.js';
import { createRandom } from './random.js';
import { createTokens } from './tokens.js';

const CACHE = join(ROOT, '.cache', 'corpus');
const VIEWPORT = { width: 1920, height: 1080 };

async function loadLayouts() {
  const folder = join(ROOT, 'test', 'corpus', 'layouts');
  const modules = await Promise.all(
    readdirSync(folder)
      .sort()
      .map((file) => import(join(folder, file))),
  );
  return Object.assign({}, ...modules.map((module) => module.default));
}

async function photograph(screens, folder) {
  const browser = await launchChromium();
  try {
    const pages = {};
    for (const { name, look, html, text } of screens) {
      const page = (pages[look.scale] ??= await browser.newPage({ viewport: VIEWPORT, deviceScaleFactor: look.scale }));
      await page.setContent(pageHtml(look, html));
      const clip = await page.locator('body').boundingBox();
      await page.screenshot({ path: join(folder, `${name}.png`), clip, fullPage: true });
      writeFileSync(join(folder, `${name}.txt`), `${text}\n`);
    }
  } finally {
    await browser.close();
  }
  const facts = Object.fromEntries(screens.map((screen) => [screen.name, screen.facts]));
  writeFileSync(join(folder, 'facts.json'), JSON.stringify(facts, null, 1));
}

/**
 * Renders `{ name, look, html, text, facts }` screens, unless the very same ones are there already. Gives the folder
 * (NAME.png, NAME.txt and facts.json), and the screens, each with the `path` of its picture.
 */
export async function renderScreens(screens) {
  const pages = screens.map((screen) => [screen, pageHtml(screen.look, '')]);
  const folder = join(CACHE, createHash('sha256').update(JSON.stringify(pages)).digest('hex').slice(0, 12));
  if (!existsSync(folder)) {
    mkdirSync(CACHE, { recursive: true });
    const draft = mkdtempSync(`${folder}-`);
    await photograph(screens, draft);
    if (existsSync(folder)) rmSync(draft, { recursive: true });
    else renameSync(draft, folder);
  }
  return { folder, screens: screens.map((screen) => ({ ...screen, path: join(folder, `${screen.name}.png`) })) };
}

/** `count` screens of each kind; by default, of every kind. */
export async function renderCorpus({ seed = 1, count = 3, kinds, fonts = FONTS } = {}) {
  const layouts = await loadLayouts();
  return renderScreens(
    (kinds ?? Object.keys(layouts)).flatMap((kind) =>
      Array.from({ length: count }, (_, index) => {
        const name = `${kind}-${index + 1}`;
        const random = createRandom(`${seed} ${name}`);
        const look = chooseLook(random, fonts);
        return { name, kind, look, facts: {}, ...layouts[kind]({ random, tokens: createTokens(random), look }) };
      }),
    ),
  );
}
