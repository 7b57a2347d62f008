/** Pages that are costly to read: screens of dots, and scans that are read from a reduced copy. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { toPixels } from '../../main/documents/images/pixels.ts';
import { withoutHalftones } from '../../main/perception/image/halftone.ts';
import { viewOf } from '../../main/perception/image/view.ts';
import { ROOT } from '../support/needs.js';
import { textImage } from '../support/pictures.js';
import { useOcr } from './reading.js';

const LINES = ['Invoice 58213 is due on 14 March.', 'The warehouse sent 1,204 boxes.'];
const read = useOcr();

const greyOf = async (png) => sharp(png).greyscale().raw().toBuffer({ resolveWithObject: true });
const pngOf = (data, { width, height }) =>
  sharp(data, { raw: { width, height, channels: 1 } })
    .png()
    .toBuffer();

test.for([5, 8])('a halftone with a pitch of %i adds nothing to the caption under it', async (pitch) => {
  const { data, info } = await greyOf(await textImage([...Array(9).fill(' '), ...LINES], { size: 40, width: 900 }));
  for (let y = 20; y < 550; y++) {
    for (let x = 30; x < 870; x++) {
      const tone = 0.6 * Math.sin(x / 90) * Math.cos(y / 70);
      const [along, across] = [x + y, x - y].map((place) => Math.cos((Math.SQRT2 * Math.PI * place) / pitch));
      data[y * info.width + x] = (along + across) / 2 > tone ? 255 : 0;
    }
  }
  expect((await read(await pngOf(data, info))).text.trim()).toBe(LINES.join('\n'));
});

test('text on a dithered background is read', async () => {
  const { data, info } = await greyOf(
    await textImage(LINES, { size: 44, background: [0.82, 0.82, 0.82], height: 420 }),
  );
  const levels = Float32Array.from(data);
  for (let at = 0; at < data.length; at++) {
    data[at] = levels[at] < 128 ? 0 : 255;
    const shares = [
      [1, 7],
      [info.width - 1, 3],
      [info.width, 5],
      [info.width + 1, 1],
    ];
    for (const [step, share] of shares) levels[at + step] += ((levels[at] - data[at]) * share) / 16;
  }
  expect((await read(await pngOf(data, info))).text).toBe(LINES.join('\n'));
});

test.for([
  ['Latin', 'mmwwMW#@%& '.repeat(14), 9],
  ['Chinese', '警戴藏霸餐繁疆赢'.repeat(10), 12],
])('a page full of small, dense %s type is taken for no halftone', async ([, line, size]) => {
  const view = viewOf(await toPixels(sharp(await textImage(Array(45).fill(line), { size }))));
  expect((await withoutHalftones(view, async () => {})) === view).toBe(true);
});

test.for([28, 18])('a large scan keeps its one line of %i pixels', async (size) => {
  const body = await textImage(Array(12).fill(LINES[0]), { size: 48, width: 2480, height: 2480 });
  const note = await textImage(LINES[1], { size });
  const page = await sharp(body)
    .composite([{ input: note, left: 30, top: 2200 }])
    .png()
    .toBuffer();
  const { lines } = await read(page);
  expect(lines.map(({ text }) => text)).toEqual([...Array(12).fill(LINES[0]), LINES[1]]);
  expect(Math.abs(lines.at(-1).box.x - 30 - size)).toBeLessThan(5);
});

test('a process that exits in the middle of a reading does so cleanly', async () => {
  const script = `
    import { createOcr } from './main/perception/ocr.ts';
    const pixels = { data: new Uint8Array(4e6).map((_, at) => at * at % 251), width: 2000, height: 2000, channels: 1 };
    let pauses = 0;
    await (await createOcr()).read(pixels, async () => ++pauses === 12 && process.exit(7));`;
  const run = promisify(execFile)(process.execPath, ['--import=tsx', '--input-type=module', '-e', script], {
    cwd: ROOT,
  });
  await expect(run).rejects.toMatchObject({ code: 7, stderr: '' });
});
