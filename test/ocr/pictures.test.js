import sharp from 'sharp';
import { expect, test } from 'vitest';
import { createRandom } from '../corpus/random.js';
import { textImage } from '../support/pictures.js';
import { noticeCodes, useOcr, useScreens } from './reading.js';
import { PHOTO, SCREENS } from './screens.js';

const FOREIGN = {
  Cyrillic: 'Не удалось открыть файл с настройками, повторите попытку позже',
  Korean: '설정 파일을 열 수 없습니다 나중에 다시 시도하십시오',
  Arabic: 'تعذر فتح ملف الإعدادات يرجى المحاولة مرة أخرى لاحقا',
};
const paragraph = (text) => ({ html: `<p style="font-size: 18px">${text}</p>`, text });
const read = useOcr();
const pictureOf = useScreens(
  {
    ...Object.fromEntries(Object.entries(FOREIGN).map(([script, text]) => [script, paragraph(text)])),
    photo: { html: PHOTO, text: '' },
    icon: paragraph(
      'The release is out <svg width="17" height="17"><path d="M3 1h7l4 4v11H3zM10 1v4h4" fill="none" stroke="red"/></svg> at last',
    ),
  },
  ['light'],
);
const codeOf = useScreens({ python: SCREENS.python }, ['faint', 'retina']);

const numbered = (count) => Array.from({ length: count }, (_, index) => `row ${index + 1}`);

test('a very tall picture gives each line once', async () => {
  const lines = numbered(363);
  const { text, height } = await read(await textImage(lines, { width: 800 }));
  expect(height).toBeGreaterThanOrEqual(12_000);
  expect(text.split('\n')).toEqual(lines);
});

test('a very wide picture gives each word once', async () => {
  const line = numbered(180).join(' ');
  const { text, width } = await read(await textImage(line, { height: 700 }));
  expect(width).toBeGreaterThan(13_000);
  expect(text.split(/\s+/)).toEqual(line.split(' '));
});

test.for(['white', 'black'])('%s text on a transparent background is read', async (background) => {
  const alpha = await sharp(await textImage('Order 58213 failed'))
    .negate()
    .extractChannel(0)
    .toBuffer();
  const { width, height } = await sharp(alpha).metadata();
  const picture = await sharp({ create: { width, height, channels: 3, background } })
    .joinChannel(alpha)
    .png()
    .toBuffer();
  expect((await read(picture)).text).toBe('Order 58213 failed');
});

test.for(['faint', 'retina'])('code keeps its indentation when %s', async (look, context) => {
  expect((await read(await codeOf(context, 'python', look))).text).toBe(SCREENS.python.text);
});

test.for([
  [1, 1],
  [3, 900],
  [640, 480],
])('a plain picture of %i by %i is said to be blank', async ([width, height]) => {
  const reading = await read(
    await sharp({ create: { width, height, channels: 3, background: '#345' } })
      .png()
      .toBuffer(),
  );
  expect([reading.text, noticeCodes(reading)]).toEqual(['', ['blank']]);
});

test('a photo and noise are said to have no text', async (context) => {
  const random = createRandom('noise');
  const noise = sharp(
    Uint8Array.from({ length: 300 * 200 }, () => random.int(0, 255)),
    { raw: { width: 300, height: 200, channels: 1 } },
  );
  for (const picture of [await pictureOf(context, 'photo'), await noise.png().toBuffer()]) {
    const reading = await read(picture);
    expect([reading.text, noticeCodes(reading)]).toEqual(['', ['no_text']]);
  }
});

test.for(Object.keys(FOREIGN))('%s is said to be a script that cannot be read', async (script, context) => {
  expect(noticeCodes(await read(await pictureOf(context, script)))).toContain('foreign_script');
});

test('ink in a line that has no reading is marked, with a notice', async (context) => {
  const reading = await read(await pictureOf(context, 'icon'));
  expect([reading.text, noticeCodes(reading)]).toEqual(['The release is out \ufffd at last', ['unreadable_ink']]);
});

test('a reading stops when it is cancelled', async (context) => {
  const picture = await codeOf(context, 'python');
  await expect(read(picture, AbortSignal.abort(new Error('cancelled')))).rejects.toThrow('cancelled');
});
