/** A small monospaced listing in which the place of every character is known, to draw on. */
import sharp from 'sharp';
import { textImage } from '../support/pictures.js';

const SIZE = 22;
const PITCH = 0.6 * SIZE;
const [WIDTH, HEIGHT] = [640, 340];

/** Empty lines leave a pen room, so that what it covers does not decide a test. */
export const LINES = ['', 'net = sum(orders);', '', 'tax = net * percent;', '', 'return net + freight;'];

/** The ink of a word, or of its whole line. */
export function placeOf(word, lines = LINES) {
  const row = lines.findIndex((line) => line.includes(word));
  const [left, baseline] = [SIZE + PITCH * lines[row].indexOf(word), SIZE * (1.8 + 1.5 * row)];
  return { left, right: left + PITCH * word.length, top: baseline - 0.7 * SIZE, bottom: baseline + 0.2 * SIZE };
}

export const rectOf = ({ left, top, right, bottom }, attributes) =>
  `<rect x="${left}" y="${top}" width="${right - left}" height="${bottom - top}" ${attributes}/>`;

/** PNG bytes. `over` and `under` are SVG shapes, and `note` is red text with its place. */
export async function listing({ over = '', under = '', lines = LINES, note } = {}) {
  const svg = (shapes) =>
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">${shapes}</svg>`);
  const text = await textImage(lines, { size: SIZE, font: 'Courier-Bold', width: WIDTH, height: HEIGHT });
  const typed = note
    ? [{ ...note.place, input: await textImage(note.text, { ink: [1, 0, 0] }), blend: 'multiply' }]
    : [];
  return sharp(text)
    .composite([{ input: svg(under), blend: 'multiply' }, ...typed, { input: svg(over) }])
    .png()
    .toBuffer();
}

/** A red box round "freight". */
export function boxedListing(options) {
  const { left, top, right, bottom } = placeOf('freight');
  const frame = { left: left - 7, top: top - 9, right: right + 18, bottom: bottom + 9 };
  return listing({ over: rectOf(frame, 'fill="none" stroke="#f00" stroke-width="4"'), ...options });
}
