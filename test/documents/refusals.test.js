import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { TestHome } from '../support/home.js';
import { textImage } from '../support/pictures.js';
import { fixture, read } from './analysis.js';
import { buildPdf, show } from './pdfs.js';

const png = await textImage(['A line of text', 'and another line']);
const jpeg = await sharp(png).jpeg().toBuffer();
const pdf = buildPdf([show('First', 72, 700), show('Second', 72, 700)]);
const locked = buildPdf([show('Private', 72, 700)], {
  saveOptions: 'encrypt=aes-256,user-password=芝麻开门,owner-password=boss',
});
const zip = (member) =>
  Buffer.from(`PK\x03\x04${'\0'.repeat(26)}[Content_Types].xml${'\xa7'.repeat(9000)}PK\x01\x02${member}`, 'latin1');
const half = (bytes) => bytes.subarray(0, bytes.length / 2);

function pngDeclaring(side) {
  const bytes = Buffer.from(png);
  for (const at of [16, 20]) bytes.writeUInt32BE(side, at);
  bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
  return bytes;
}

const hugeBmp = Buffer.concat([
  Buffer.from('BM'),
  Buffer.from(Int32Array.of(54, 0, 54, 40, 100_000, 100_000, 0x180001, 0, 0, 0, 0, 0, 0).buffer),
]);
const hugeGif = Buffer.from(
  'GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\xff\xff\xff\xff\0\x02\x02D\x01\0;',
  'latin1',
);

const home = new TestHome();
afterAll(() => home.dispose());

test('each bad file gets its own error from one bridge, which goes on', async () => {
  await home.cli(['start']);
  const pid = await home.pid();
  const cases = [
    [home.write('cut.pdf', half(pdf)), [], /truncated/],
    [home.write('locked.pdf', locked), ['--password', 'guess'], /password is wrong/],
    [home.write('two.pdf', pdf), ['--pages', '2-3'], /Page 3 is out of range: the file has 2 pages/],
    [home.folder, [], /folder/],
    [home.write('letter.docx', zip('word/document.xml')), [], /Word document/],
    [home.write('huge.png', pngDeclaring(100_000)), [], /100,000 × 100,000 pixels/],
  ];
  for (const [file, flags, message] of cases) {
    const { code, stdout, stderr } = await home.cli(['look', file, ...flags]);
    expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(message)]);
  }
  expect(await home.look(home.write('misnamed.png', locked), '--password', '芝麻开门')).toMatchObject({
    text: 'Private',
  });
  expect(await home.pid()).toBe(pid);
});

test.for([
  ['an empty file', Buffer.alloc(0), 'empty_file', /empty/],
  ['half a PNG', half(png), 'corrupt_image', /PNG image is damaged/],
  ['half a JPEG', half(jpeg), 'corrupt_image', /JPEG image is damaged/],
  ['half a HEIC', half(fixture('invoice.heic')), 'corrupt_image', /HEIC image is damaged/],
  ['a BMP of 100,000 pixels each way', hugeBmp, 'too_many_pixels', /250 megapixels/],
  ['a GIF of 65,535 pixels each way', hugeGif, 'too_many_pixels', /250 megapixels/],
  ['a PDF without its last tenth', pdf.subarray(0, pdf.length * 0.9), 'truncated_pdf', /truncated/],
  ['a PDF of nonsense', Buffer.from('%PDF-1.7\nnonsense\n%%EOF\n'), 'corrupt_pdf', /damaged/],
  ['a protected PDF', locked, 'password_required', /needs a password/],
  ['a workbook', zip('xl/workbook.xml'), 'unsupported_format', /Excel/],
  ['an old Word file', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'unsupported_format', /Word/],
  [
    'a login page saved in the place of a download',
    Buffer.from('<!DOCTYPE html><html>'),
    'unsupported_format',
    /web page/,
  ],
  ['JSON', Buffer.from('{"name": "shop"}'), 'unsupported_format', /not a Jupyter notebook/],
  ['half a notebook', Buffer.from('{"cells": [{"cell_type"'), 'corrupt_notebook', /cut short/],
])('%s is refused with its cause', async ([, bytes, code, message]) => {
  await expect(read(bytes)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
    fix: expect.stringMatching(/\w/),
  });
});

test('a region beside the page names the size of the page', async () => {
  await expect(read(pdf, { region: { x: 5000, y: 0, width: 10, height: 10 } })).rejects.toMatchObject({
    code: 'region_out_of_range',
    message: expect.stringContaining('1700 × 2200'),
  });
});

test.for([
  ['lines before its header', Buffer.concat([Buffer.from('\ufeffContent-Type: application/pdf\r\n\r\n'), pdf])],
  ['padding after its end', Buffer.concat([pdf, Buffer.alloc(5000)])],
  [
    'only an owner password',
    buildPdf([show('First', 72, 700), show('Second', 72, 700)], { saveOptions: 'encrypt=aes-128,owner-password=boss' }),
  ],
])('a PDF with %s is read', async ([, bytes]) => {
  expect((await read(bytes)).pages.map((page) => page.text)).toEqual(['First', 'Second']);
});
