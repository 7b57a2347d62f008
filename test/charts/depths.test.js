/** Charts through the real bridge and OCR. */
import { expect, test } from 'vitest';
import { resultOf, writeRequest } from '../support/bridge.js';
import { scratchHome } from '../support/home.js';
import { BLUE, Sketch } from './sketch.js';

const TICKS = ['100', '200', '300', '400', '500', '600'];
const VALUES = [270, 510, 390, 180];

function withBars(sketch, places) {
  const y = sketch.axis(TICKS, { bottom: 330 });
  for (const [index, x] of places.entries()) sketch.bar(x, y(0), y((VALUES[index] - 100) / 500), BLUE, 60);
  return sketch;
}

function expectTable(text, labels) {
  const rows = [...text.matchAll(/\| ([^|]+) \| ≈([\d.]+) \|/g)];
  expect(rows.map(([, label]) => label.replaceAll(' ', ''))).toEqual(labels);
  for (const [index, [, , value]] of rows.entries()) expect(Math.abs(value - VALUES[index])).toBeLessThan(5);
}

test('each depth tells of a Chinese quarterly chart, and so does a request written by hand', async (context) => {
  const home = scratchHome(context);
  const quarters = ['2025年3月', '2025年6月', '2025年9月', '2025年12月'];
  const sketch = new Sketch().text('季度营业收入', 340, 24);
  const file = home.write('q.png', await withBars(sketch, sketch.categories(quarters, { y: 350 })).png());
  const results = {};
  for (const depth of ['ocr', 'summary', 'detailed']) results[depth] = await home.look(file, '--depth', depth);
  expect(results.ocr.text).not.toContain('≈');
  expect(JSON.stringify(results.ocr.findings)).toMatch(/bar chart.*--depth extract/);
  expect(results.summary.text).toMatch(/季度营业收入.*highest is "2025 ?年 ?6 ?月" \(≈5[01]\d\)/);
  expectTable(results.detailed.text, quarters);

  const fields = 'image_type: chart\ndepth: extract\nfocus: 提取所有数值和日期\noutput_format: 列表或表格';
  writeRequest(home, 'by-hand', `[ANALYSIS_REQUEST]\nfile: ${file}\n${fields}\n`);
  results.byHand = await resultOf(home, 'by-hand');
  expectTable(results.byHand.text, quarters);
  expect(results.byHand.text).not.toMatch(/\b600\b/);
  for (const { notices } of Object.values(results))
    expect(notices.map(({ code }) => code)).not.toContain('mostly_picture');
});

test('slanted labels are read', async (context) => {
  const home = scratchHome(context);
  const [teams, places] = [
    ['Marketing', 'Research', 'Transport', 'Warehouse'],
    [145, 275, 405, 535],
  ];
  const sketch = withBars(new Sketch(), places);
  for (const [index, team] of teams.entries()) sketch.text(team, places[index], 346, 1, -40);
  expectTable((await home.look(home.write('slanted.png', await sketch.png()), '--depth', 'extract')).text, teams);
});
