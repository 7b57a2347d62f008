// Draws docs/images from the real app: npx tsx test/desktop/readme-pictures.js
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { launchChromium } from '../corpus/browser.js';
import { ROOT } from '../support/needs.js';
import { TestApp } from './support/app.js';
import { SAMPLE } from './support/tour.js';

const FOLDER = join(ROOT, 'docs', 'images');
const WINDOW = { width: 1160, height: 680, deviceScaleFactor: 2, mobile: false };
const STYLE = `<style>
  body { margin: 0; padding: 26px; width: 460px; font: 16px/1.6 Inter, 'Noto Sans CJK SC'; color: #1d2433 }
  h1 { margin: 0; font-size: 23px } p { margin: 10px 0 18px }
  table { width: 100%; margin: 22px 0; border-collapse: collapse } td, th { padding: 7px 10px; border: 1px solid #c9cfdb; text-align: left } th { background: #eef1f7 }
  pre { margin: 0; padding: 16px; border-radius: 8px; background: #1e2230; color: #dde2ee; font: 14px/1.6 'DejaVu Sans Mono' } b { color: #ff8585; font-weight: 400 }
</style>`;
const TRACE = `<pre>Traceback (most recent call last):
  File "billing/tax.py", line 88, in total
    return net * rates[region]
<b>KeyError</b>: 'eu-west-3'</pre>`;
const table = (...rows) =>
  `<table>${rows.map((cells, index) => `<tr>${cells.map((cell) => `<t${index ? 'd' : 'h'}>${cell}`).join('')}`).join('')}</table>`;
const stages = ([head, build, tests, deploy], passed, failed) =>
  table(head, [build, passed, '48 s'], [tests, passed, '312 s'], [deploy, failed, '17 s']);

/** The files of each history, oldest first. */
const PICTURES = {
  'window.png': [
    'en',
    {
      'invoice-20931.png': `<h1>Invoice 20931</h1>${table(['Item', 'Amount'], ['Hosting', '1,204.50'], ['Support', '380.00'])}`,
      'release-notes.png':
        '<h1>Release 4.2</h1><p>Exports now keep their column order, and large uploads resume after a lost connection.</p>',
      'deploy-failed.png': `<h1>Deploy 5817 failed</h1><p>Branch release/4.2, started 2026-11-03 14:27</p>
      ${stages([['Stage', 'Result', 'Time'], 'Build', 'Unit tests', 'Smoke test'], 'Passed', 'Failed')}${TRACE}`,
    },
  ],
  'window-zh.png': [
    'zh-CN',
    {
      '发票.png': `<h1>服务费发票</h1>${table(['项目', '金额'], ['主机托管', '1,204.50'], ['技术支持', '380.00'])}`,
      '更新说明.png': '<h1>更新说明</h1><p>导出时保留列的顺序，大文件上传中断后可以继续。</p>',
      '部署失败.png': `<h1>第 5817 次部署失败</h1><p>分支 release/4.2，开始于 2026-11-03 14:27</p>
      ${stages([['阶段', '结果', '耗时'], '构建', '单元测试', '冒烟测试'], '通过', '失败')}${TRACE}`,
    },
  ],
};

async function draw(name, language, files, sheet) {
  const app = await TestApp.start({ settings: { language, theme: 'light' } });
  try {
    await app.home.look(app.home.write('terminal.png', readFileSync(SAMPLE)));
    for (const [file, html] of Object.entries(files)) {
      await sheet.setContent(`<!doctype html>${STYLE}${html}`);
      await app.home.look(app.home.write(file, await sheet.locator('body').screenshot()));
    }
    const session = await app.electron.context().newCDPSession(app.page);
    await session.send('Emulation.setDeviceMetricsOverride', WINDOW);
    await app.page.locator('.entry', { hasText: Object.keys(files).at(-1) }).click();
    await app.page.locator('.sheet img').waitFor();
    await app.page.waitForFunction(() => [...document.images].every((image) => image.complete));
    const { data } = await session.send('Page.captureScreenshot');
    await sharp(Buffer.from(data, 'base64')).png({ palette: true, dither: 0 }).toFile(join(FOLDER, name));
  } finally {
    await app.dispose();
  }
}

mkdirSync(FOLDER, { recursive: true });
const browser = await launchChromium();
try {
  const sheet = await browser.newPage({ deviceScaleFactor: 2 });
  for (const [name, [language, files]] of Object.entries(PICTURES)) await draw(name, language, files, sheet);
} finally {
  await browser.close();
}
