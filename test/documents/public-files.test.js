/** Files made by other people and programs, checked against the facts published with them. */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sharedFile } from '../support/needs.js';
import { codesOf, methodsOf, read } from './analysis.js';

const folded = (text) => text.normalize('NFKC').replace(/\s+/g, ' ');
const all = (count, value) => Array(count).fill(value);
const MIDI = '32 Track MIDI Sequence Recorder';

/** `phrases` has one entry a page; an empty string means no text, and a gap means no claim. */
const FILES = {
  'pdf/four-rotations.pdf': { methods: all(4, 'ocr'), phrases: all(4, MIDI) },
  'pdf/skewed.pdf': { phrases: [MIDI] },
  'pdf/scanner-ccitt.pdf': { phrases: ['Optical character recognition'] },
  'pdf/mixed-six-pages.pdf': {
    methods: all(6, 'ocr'),
    phrases: ['went tip-toeing along a path', '81 megapixels'],
    absent: 'SeNet{note',
  },
  'pdf/text-as-curves.pdf': { phrases: ['Sample Vector PDF for Testing'] },
  'pdf/wrong-text-layer.pdf': { phrases: ['Phone'], absent: '7+%' },
  'pdf/password.pdf': {
    fields: { password: 'openpassword' },
    methods: ['text-layer'],
    phrases: ['Lorem ipsum dolor sit amet'],
  },
  'pdf/outline.pdf': {
    methods: all(4, 'text-layer'),
    phrases: [undefined, 'Hello, here is some text without a meaning'],
  },
  'pdf/form.pdf': { methods: ['text-layer'], phrases: [/Example for a Form.*Alice.*Bob/] },
  'pdf/chinese-text.pdf': { methods: all(5, 'text-layer'), phrases: ['工作论文模板'] },
  'formats/exif-6.jpg': { phrases: ['bottom'], size: [1800, 1200] },
  'formats/cmyk.jpg': { phrases: ['BAIONA'], size: [640, 682] },
  'formats/16-bit.png': { phrases: [''], size: [128, 128] },
  'formats/palette-alpha.png': { phrases: [''], size: [512, 512] },
  'formats/plain.bmp': { phrases: ['Tesseract.js'], size: [320, 180] },
  'formats/lossy.webp': { phrases: ['This is a lot of 12 point text'], size: [640, 480] },
  'formats/two-pages.tiff': {
    methods: all(2, 'ocr'),
    phrases: ['A Unified Toolkit for Deep', 'Current layout detection models'],
  },
  'formats/photo.heic': { phrases: [''], size: [3024, 4032] },
  'formats/painting.avif': { phrases: [''], size: [722, 1024] },
  'formats/animated.gif': {
    fields: { pages: '1' },
    phrases: ['Mild Splendour'],
    size: [1430, 338],
    notice: 'animation',
  },
  'formats/notebook.ipynb': {
    methods: ['notebook'],
    phrases: [/NumPy and Matplotlib examples.*Image in cell 14.*Cell 17/],
    absent: 'iVBOR',
  },
};

const bytesOf = (context, name) => readFileSync(sharedFile(context, 'public', name));

test('every public file is listed here', (context) => {
  const names = ['pdf', 'formats'].flatMap((folder) =>
    readdirSync(sharedFile(context, 'public', folder)).map((name) => `${folder}/${name}`),
  );
  expect(Object.keys(FILES).sort()).toEqual(names.sort());
});

test.for(Object.entries(FILES))(
  '%s gives what its source says',
  { timeout: 400_000 },
  async ([name, facts], context) => {
    const { fields, methods = [expect.stringMatching(/ocr|blank/)], phrases, size = [], absent = '\0', notice } = facts;
    const answer = await read(bytesOf(context, name), fields);
    const texts = answer.pages.map((page) => folded(page.text));
    expect(answer.status).toBe('done');
    expect(methodsOf(answer)).toEqual(methods);
    for (const [index, phrase = /^/] of phrases.entries()) expect(texts[index]).toMatch(phrase || /^$/);
    expect(answer.text).not.toContain(absent);
    expect([answer.pages[0].width, answer.pages[0].height].slice(0, size.length)).toEqual(size);
    expect(codesOf(answer).filter((code) => ['animation', 'invisible_text', 'damaged_page'].includes(code))).toEqual(
      notice ? [notice] : [],
    );
  },
);

test('the protected PDF asks for its password, and the outline has its entries', async (context) => {
  await expect(read(bytesOf(context, 'pdf/password.pdf'))).rejects.toMatchObject({ code: 'password_required' });
  const { outline } = await read(bytesOf(context, 'pdf/outline.pdf'), { kind: 'outline' });
  expect(outline.contents.slice(0, 3).map((entry) => entry.title)).toEqual(['Foo', 'Bar', 'Baz']);
});
