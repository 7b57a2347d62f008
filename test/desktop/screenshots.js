// Saves a picture of every screen in both themes and languages: npx tsx test/desktop/screenshots.js FOLDER [--smallest]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { TestApp } from './support/app.js';
import { prepareTour, tour } from './support/tour.js';

const { positionals, values } = parseArgs({ allowPositionals: true, options: { smallest: { type: 'boolean' } } });
const [folder = '.cache/screens'] = positionals;
const app = await TestApp.start({ before: prepareTour });
try {
  const window = await app.electron.browserWindow(app.page);
  if (values.smallest) await window.evaluate((own) => own.setSize(...own.getMinimumSize()));
  for (const language of ['en', 'zh-CN']) {
    for (const theme of ['light', 'dark']) {
      await tour(app, { language, theme }, (name) =>
        app.page.screenshot({ path: join(folder, `${name}-${language}-${theme}.png`) }),
      );
    }
  }
} finally {
  await app.dispose();
}
