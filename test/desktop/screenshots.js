// Saves a picture of every screen in both themes and languages: npx tsx test/desktop/screenshots.js FOLDER
import { join } from 'node:path';
import { TestApp } from './support/app.js';
import { prepareTour, tour } from './support/tour.js';

const [folder = '.cache/screens'] = process.argv.slice(2);
const app = await TestApp.start({ before: prepareTour });
try {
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
