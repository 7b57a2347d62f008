import { join } from 'node:path';
import sharp from 'sharp';
import { updateSettings } from '../../../main/exchange/settings-file.ts';
import { MESSAGES } from '../../../main/protocol/messages/messages.ts';
import { buildPdf, show } from '../../documents/pdfs.js';
import { boxedListing } from '../../findings/listing.js';
import { ROOT } from '../../support/needs.js';
import { scannedPdf, textImage } from '../../support/pictures.js';

export const SAMPLE = join(ROOT, 'resources', 'sample.png');
export const LOCKED = 'encrypt=aes-256,user-password=opensesame,owner-password=owner';
/** Neither is ever contacted. */
const ENGINES = {
  ollama: { kind: 'openai', model: 'qwen3-vl:8b', url: 'http://127.0.0.1:11434/v1' },
  hosted: { kind: 'anthropic', model: 'claude-haiku-4-5' },
};

/** Serial numbers in ever coarser pixels, so that any honest reader is unsure of some. */
export async function doubtfulImage() {
  const [width, height] = [300, 66];
  const serials = ['8B0O6G5S', 'B83S5Z2Q', 'O0DQ8B6G', '5S6G8B3E', 'Z27T1I8B', 'G6C0O8BS'];
  const strips = await Promise.all(
    serials.map(async (serial, index) => {
      const coarse = await sharp(await textImage(`Serial ${serial}`, { width, height }))
        .resize(150 - 16 * index)
        .toBuffer();
      return { input: await sharp(coarse).resize(width, height).toBuffer(), left: 0, top: index * height };
    }),
  );
  return sharp({ create: { width, height: height * strips.length, channels: 3, background: 'white' } })
    .composite(strips)
    .png()
    .toBuffer();
}

const LISTING = [
  '1  def total(rows):',
  '2      net = sum(rows)',
  '3      if net > 500:',
  '4          net -= 20',
  '5      return net',
];
const PRICES = [
  ['Item', 'Count', 'Amount'],
  ['Hosting', '12', '1,204.50'],
  ['Support', '12', '380.00'],
  ['=Credit', '3', '-45.00'],
];

/** A text PDF. A paragraph and a table are on its first page, and code on its second. */
export function handbook() {
  const prose = [
    'Every order that leaves the warehouse is checked twice by the night',
    'shift, and the courier signs for each parcel before the loading bay',
    'doors are closed.',
  ];
  const rules = [
    ...[0, 1, 2, 3, 4].map((row) => `66 ${200 + 24 * row} m 426 ${200 + 24 * row} l S`),
    ...[0, 1, 2, 3].map((column) => `${66 + 120 * column} 200 m ${66 + 120 * column} 296 l S`),
  ];
  return buildPdf([
    [
      show('Dispatch handbook', 72, 700, { size: 20 }),
      ...prose.map((line, row) => show(line, 72, 660 - 15 * row)),
      ...PRICES.flatMap((cells, row) => cells.map((cell, column) => show(cell, 72 + 120 * column, 280 - 24 * row))),
      rules.join('\n'),
    ].join(''),
    LISTING.map((line, row) => show(line, 72, 700 - 15 * row, { font: 'Mono' })).join(''),
  ]);
}

/** Fills the history with what the tour shows. */
export async function prepareTour({ home }) {
  updateSettings(home.paths, () => ({ engines: ENGINES }));
  await home.look(home.write('broken.png', 'not a picture'));
  await home.look(home.write('payroll.pdf', await scannedPdf([['Salaries']], { saveOptions: LOCKED })));
  await home.look(
    home.write(
      'delivery-note.pdf',
      await scannedPdf([['Delivery note 4471', '12 boxes of paper'], ['Signed on 3 May']]),
    ),
  );
  await home.look(home.write('parts.png', await doubtfulImage()));
  await home.look(home.write('marked.png', await boxedListing()));
  const bonuses = buildPdf([show('Bonuses', 72, 700)], { saveOptions: LOCKED });
  await home.look(home.write('bonuses.pdf', bonuses), '--password', 'opensesame');
  await home.look(home.write('handbook.pdf', handbook()));
  await home.look(SAMPLE);
  const order = home.write(
    'order.png',
    await textImage(['Order 2210', '', 'Total: $84.20', 'Due on 2031-05-03'], { width: 420 }),
  );
  for (const flags of [[], ['--depth', 'extract', '--focus', 'walrus'], ['--region', '10,78,260,42']])
    await home.look(order, ...flags);
}

/** Goes through every screen of the window, and calls `visit` with the name of each. */
export async function tour(app, { language, theme }, visit) {
  const { page, home } = app;
  const words = MESSAGES[language];
  const button = (name) => page.getByRole('button', { name, exact: true });
  const open = (name) => app.openEntry(name);
  async function stop(name) {
    await page.waitForFunction(() => [...document.images].every((image) => image.complete));
    await visit(name);
  }

  await page.locator('.new').click();
  updateSettings(home.paths, () => ({ language, theme, firstRunDone: false }));
  await page.getByText(words.welcome.title).waitFor();
  await page.waitForFunction((wanted) => matchMedia(`(prefers-color-scheme: ${wanted})`).matches, theme);
  await stop('welcome');
  await button(words.welcome.skip).click();
  await page.getByText(words.home.title).waitFor();
  await stop('home');
  await open('sample.png');
  await stop('result');
  await open('order.png');
  await page.locator('.reading').first().waitFor();
  await stop('readings');
  await page.locator('.reading', { hasText: 'walrus' }).click();
  await page.locator('.notices summary').click();
  await stop('notices');
  await open('handbook.pdf');
  await button(words.entry.rename).click();
  await stop('rename');
  await page.keyboard.press('Escape');
  await button(words.copy.more).click();
  await stop('copy');
  await page.keyboard.press('Escape');
  await button(words.find.title).click();
  await page.getByRole('search').getByRole('textbox').fill('night shift');
  await page.locator('mark.current').first().waitFor();
  await stop('find');
  await open('marked.png');
  await stop('findings');
  await open('parts.png');
  await button(words.result.nextDoubt).click();
  await page.locator('.word-editor').waitFor();
  await stop('doubt');
  await button(words.result.delete).click();
  await stop('delete');
  await page.keyboard.press('Escape');
  await open('delivery-note.pdf');
  await button(words.result.selectRegion).click();
  await stop('region');
  await open('payroll.pdf');
  await stop('password');
  await open('bonuses.pdf');
  await button(words.depths.summary).click();
  await page.locator('dialog.unlock').waitFor();
  await stop('unlock');
  await page.keyboard.press('Escape');
  await open('broken.png');
  await stop('failed');
  await button(words.common.settings).click();
  await page.getByText('Claude Code').waitFor();
  await stop('settings');
  await button(words.engines.add).click();
  await button(words.common.quit).scrollIntoViewIfNeeded();
  await stop('settings-end');
  await page.getByRole('form').evaluate((form) => form.scrollIntoView({ block: 'center' }));
  await stop('engine-form');
}
