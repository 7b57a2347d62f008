/** What makes a mock model see: it reads the sight test's digits and shapes from the pixels, and from nothing else. */
import sharp from 'sharp';
import { textImage } from '../../support/pictures.js';

const GRID = 14;
const COLOURS = {
  red: ([red, green, blue]) => red > 180 && green < 80 && blue < 80,
  green: ([red, green, blue]) => red < 80 && green > 130 && blue < 100,
  blue: ([red, green, blue]) => red < 80 && green < 120 && blue > 200,
  yellow: ([red, green, blue]) => red > 220 && green > 190 && blue < 80,
};
const isBlack = (colour) => Math.max(...colour) < 110;

async function decode(bytes) {
  const { data, info } = await sharp(bytes)
    .removeAlpha()
    .toColourspace('srgb')
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { ...info, data };
}

/** The marks of one colour from left to right, each as a grid of whether it is inked there. */
function marksOf({ data, width, height }, isInk) {
  const inked = (x, y) => {
    const at = (y * width + x) * 3;
    return isInk([data[at], data[at + 1], data[at + 2]]);
  };
  const marks = [];
  for (let x = 0; x < width; x++) {
    const rows = [];
    for (let y = 0; y < height; y++) if (inked(x, y)) rows.push(y);
    if (rows.length === 0) continue;
    if (marks.at(-1)?.right !== x) marks.push({ left: x, top: height, bottom: 0 });
    const mark = marks.at(-1);
    Object.assign(mark, {
      right: x + 1,
      top: Math.min(mark.top, rows[0]),
      bottom: Math.max(mark.bottom, rows.at(-1) + 1),
    });
  }
  const between = (start, end, step) => Math.floor(start + ((step + 0.5) * (end - start)) / GRID);
  return marks.map(({ left, right, top, bottom }) => ({
    left,
    grid: Array.from({ length: GRID ** 2 }, (_, cell) =>
      inked(between(left, right, cell % GRID), between(top, bottom, Math.floor(cell / GRID))),
    ),
  }));
}

const DIGITS = marksOf(await decode(await textImage('0 1 2 3 4 5 6 7 8 9', { size: 80 })), isBlack);

function digitOf({ grid }) {
  const differences = DIGITS.map((digit) => digit.grid.filter((inked, cell) => inked !== grid[cell]).length);
  return differences.indexOf(Math.min(...differences));
}

function shapeOf({ grid }) {
  const filled = grid.filter(Boolean).length / grid.length;
  if (filled > 0.92) return 'square';
  return filled > 0.65 ? 'circle' : 'triangle';
}

export const isSightTest = (prompt) => prompt.includes('This checks that images reach you');

export async function readChallenge(bytes) {
  const image = await decode(bytes);
  const shapes = Object.entries(COLOURS)
    .flatMap(([colour, isInk]) =>
      marksOf(image, isInk).map((mark) => ({ left: mark.left, name: `${colour} ${shapeOf(mark)}` })),
    )
    .sort((a, b) => a.left - b.left);
  return `Code: ${marksOf(image, isBlack).map(digitOf).join('')}\nShapes: ${shapes.map((shape) => shape.name).join(', ')}`;
}

/** Throws unless the bytes are the PNG or JPEG that they claim to be, of a size that every service takes. */
export async function checkedImage(mediaType, base64) {
  const bytes = Buffer.from(base64, 'base64');
  const { format, width, height } = await sharp(bytes).metadata();
  if (!['png', 'jpeg'].includes(format) || mediaType !== `image/${format}`)
    throw new Error(`invalid image input: ${format} as ${mediaType}`);
  if (Math.max(width, height) > 3000) throw new Error('an image is over 3000 px');
  return { bytes, format, width, height };
}
