/** Seeded web pages, read by OCR: how well their design is measured, and how well `compare` finds one edit to each. */
import sharp from 'sharp';
import { comparePages } from '../../main/analysis/compare/changes.ts';
import { toPixels } from '../../main/documents/images/pixels.ts';
import { apart, fromHex } from '../../main/page/colour.ts';
import { labelsOf } from '../../main/page/labels.ts';
import { elementsOfKind, linesOf } from '../../main/page/tree.ts';
import { createOcr } from '../../main/perception/ocr.ts';
import { flawsOf } from '../../main/writers/design-flaws.ts';
import { EDITS, pageOf, photograph } from '../../test/design/pages.js';

/** The rules were made with seeds below this. */
const FIRST_SEED = 100;
const JPEG_QUALITY = 70;

const squeezed = (text) => text.replaceAll(/\s/g, '');

function judgeDesign(page, truth, count) {
  const [panels, labels] = [elementsOfKind(page.elements, 'panel'), linesOf(page).flatMap(labelsOf)];
  for (const { box, fill, radius, border } of truth.panels) {
    const found = panels.find((panel) => Object.keys(box).every((key) => Math.abs(panel.box[key] - box[key]) <= 1));
    const isRight =
      found?.fill === fill && (found.border?.thickness ?? 0) === border && Math.abs((found.radius ?? 0) - radius) <= 1;
    count('Panels with exact fill and border width, and box and radius within 1 px', isRight);
  }
  for (const { text, box, size, bold, ink } of truth.texts) {
    const found = labels.find(
      (label) => squeezed(label.text) === squeezed(text) && Math.abs(label.box.y - box.y) < box.height,
    );
    if (!found) continue;
    count('Texts read whose size is within 1 px', Math.abs(found.size - size) <= 1);
    count('Texts read whose weight is right', Boolean(found.bold) === bold);
    count('Texts read whose colour is within 8 levels', apart(fromHex(found.colours.ink), fromHex(ink)) <= 8);
  }
  count('Sound pages with no flaw claimed', flawsOf(page).length === 0);
}

export default async function run() {
  const cases = Object.values(EDITS).map((edit, index) => {
    const [before, after] = [pageOf(FIRST_SEED + index), pageOf(FIRST_SEED + index)];
    return { before, after, expected: edit(after) };
  });
  const shots = await photograph(cases.flatMap(({ before, after }) => [before, after]));
  const ocr = await createOcr();
  async function read(png, quality) {
    const pixels = await toPixels(sharp(quality ? await sharp(png).jpeg({ quality }).toBuffer() : png));
    return { pixels, page: await ocr.read(pixels) };
  }
  const tallies = new Map();
  const count = (measure, isRight) => tallies.set(measure, [...(tallies.get(measure) ?? []), Boolean(isRight)]);
  for (const [index, { expected }] of cases.entries()) {
    const [earlier, later] = shots.slice(2 * index);
    const before = await read(earlier.png);
    judgeDesign(before.page, earlier, count);
    const changesTo = async (...shot) => (await comparePages(before, await read(...shot), async () => {})).changes;
    const isTheEdit = ([first, ...others]) =>
      first?.change === expected[0] && squeezed(first.text) === squeezed(expected[1]) && others.length === 0;
    count('Edits found as that one change', isTheEdit(await changesTo(later.png)));
    count('The same, with the later picture as a JPEG', isTheEdit(await changesTo(later.png, JPEG_QUALITY)));
    count('JPEG copies with no change', (await changesTo(earlier.png, JPEG_QUALITY)).length === 0);
  }
  await ocr.release();
  return [...tallies].map(([measure, all]) => ({
    measure,
    value: all.filter(Boolean).length,
    unit: `of ${all.length}`,
  }));
}
