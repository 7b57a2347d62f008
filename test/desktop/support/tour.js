import { join } from 'node:path';
import sharp from 'sharp';
import { updateSettings } from '../../../main/exchange/settings-file.ts';
import { MESSAGES } from '../../../main/protocol/messages/messages.ts';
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
  await home.look(SAMPLE);
  const order = home.write(
    'order.png',
    await textImage(['Order 2210', '', 'Total: $84.20', 'Due on 2031-05-03'], { width: 420 }),
  );
  for (const flags of [[], ['--depth', 'extract'], ['--region', '10,78,260,42']]) await home.look(order, ...flags);
}

/** Goes through every screen of the window, and calls `visit` with the name of each. */
export async function tour({ page, home }, { language, theme }, visit) {
  const words = MESSAGES[language];
  const button = (name) => page.getByRole('button', { name, exact: true });
  async function open(name) {
    await page.locator('.entry', { hasText: name }).first().click();
    await page.getByRole('heading', { name, level: 1 }).waitFor();
  }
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
  await open('marked.png');
  await stop('findings');
  await open('parts.png');
  await button(words.result.nextDoubt).click();
  await stop('doubt');
  await button(words.result.delete).click();
  await stop('delete');
  await page.keyboard.press('Escape');
  await open('delivery-note.pdf');
  await button(words.result.selectRegion).click();
  await stop('region');
  await open('payroll.pdf');
  await stop('password');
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
