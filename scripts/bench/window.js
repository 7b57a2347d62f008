/** How long the window takes to open a long result and a long history. Linux only: it needs Xvfb. */
import { appendFileSync, linkSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { randomHex } from '../../main/exchange/files.ts';
import { newId } from '../../main/exchange/ids.ts';
import { deleteResults } from '../../main/exchange/removal.ts';
import { median } from '../../main/page/statistics.ts';
import { DEPTHS } from '../../main/protocol/request.ts';
import { submitAndWait } from '../../main/supervisor/client.ts';
import { TestApp, whyNoDesktop } from '../../test/desktop/support/app.js';
import { SAMPLE } from '../../test/desktop/support/tour.js';
import { buildPdf, show } from '../../test/documents/pdfs.js';
import { connectionTo } from '../../test/support/bridge.js';
import { linesOf, pagesOf } from './long-documents.js';

const ROUNDS = 5;
const SETTLE_MS = 400;
const READING_MS = 3_600_000;
const TEXT = '.text .line, .text td';

const textPdf = (pageCount) =>
  buildPdf(
    pagesOf(pageCount, (page) =>
      linesOf(page, 45, 11)
        .map((line, row) => show(line, 60, 740 - 15 * row, { size: 10 }))
        .join(''),
    ),
  );

/** Runs in the page. Gives the milliseconds from a click, if there is one, to the frame after `selector` is drawn. */
function untilDrawn({ selector, click }) {
  const start = performance.now();
  if (click) document.querySelector(click).click();
  return new Promise((resolve) => {
    const look = () =>
      document.querySelector(selector)
        ? setTimeout(() => resolve(performance.now() - start))
        : requestAnimationFrame(look);
    requestAnimationFrame(look);
  });
}

/** Opens the window by an item of the tray, and closes it after `use`, so that the app keeps nothing for the next round. */
async function inNewWindow(app, item, selector, use = async () => {}) {
  await sleep(SETTLE_MS);
  const opened = app.electron.waitForEvent('window', (page) => !page.url().includes('overlay'));
  const start = performance.now();
  await app.clickMenu(item);
  const page = await opened;
  await page.locator(selector).first().waitFor();
  const milliseconds = performance.now() - start;
  await sleep(SETTLE_MS);
  const outcome = await use(page);
  await page.close();
  return outcome ?? milliseconds;
}

async function medianOf(measure) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await measure());
  return median(times);
}

async function resultTimes(app, pageCount, depth) {
  const submission = { source: { name: 'long.pdf', bytes: textPdf(pageCount) }, depth };
  const { result } = await submitAndWait(connectionTo(app.home), submission, { timeoutMs: READING_MS });
  if (result.pages.length !== pageCount) throw new Error(`${result.id} was not read to its end.`);
  const times = {
    'from the history': await medianOf(() =>
      inNewWindow(app, 'open', '.entry', (page) => page.evaluate(untilDrawn, { selector: TEXT, click: '.entry' })),
    ),
    'from the tray, window closed': await medianOf(() => inNewWindow(app, `show-${result.id}`, TEXT)),
  };
  deleteResults(app.home.paths, [result.id]);
  return times;
}

/** Copies of one real result, each with a source of its own. */
function addResults(home, model, count) {
  for (let made = 0; made < count; made++) {
    const id = newId();
    const source = join(home.sourceFolder(id), 'source.png');
    mkdirSync(home.sourceFolder(id));
    linkSync(model.source, source);
    writeFileSync(join(home.index, `${randomHex(24)}.${id}`), '');
    writeFileSync(home.resultFile(id, 'json'), JSON.stringify({ ...model, id, source }));
    appendFileSync(home.historyFile, `${id}\n`);
  }
}

const compared = (what, [small, large], [short, long]) => [
  { measure: `${what}: ${small}`, value: short, unit: 'ms' },
  { measure: `${what}: ${large}`, value: long, unit: 'ms' },
  { measure: `${what}: ${large}, against ${small}`, value: long / short, unit: '×', atMost: 2 },
];

async function historyRows(app) {
  const model = await app.home.look(SAMPLE);
  const times = [];
  for (const count of [999, 9000]) {
    addResults(app.home.paths, model, count);
    times.push(await medianOf(() => inNewWindow(app, 'open', '.entry')));
  }
  const search = await inNewWindow(app, 'open', '.entry', async (page) => {
    await page.locator('#search').fill('walrus');
    return page.evaluate(untilDrawn, { selector: '.entries .nothing' });
  });
  return [
    ...compared('The window, until its history is drawn', ['1,000 entries', '10,000'], times),
    { measure: 'A search of the 10,000 that finds nothing', value: search, unit: 'ms' },
  ];
}

export default async function run() {
  if (whyNoDesktop()) throw new Error(`The window's benchmark ${whyNoDesktop()}.`);
  const app = await TestApp.start({ hidden: true });
  try {
    const rows = [];
    for (const depth of DEPTHS) {
      const [short, long] = [await resultTimes(app, 30, depth), await resultTimes(app, 300, depth)];
      for (const way of Object.keys(short))
        rows.push(...compared(`Depth ${depth}, ${way}`, ['30 pages', '300'], [short[way], long[way]]));
    }
    return [...rows, ...(await historyRows(app))];
  } finally {
    await app.dispose();
  }
}
