/** What happens to a picture on its way to us. Each takes a path or bytes, and gives the bytes of an image. */
import sharp from 'sharp';
import { createRandom } from '../corpus/random.js';

export const compressed = (source) => sharp(source).jpeg({ quality: 70 }).toBuffer();

export async function resized(source, scale) {
  const { width } = await sharp(source).metadata();
  return sharp(source)
    .resize(Math.round(width * scale))
    .png()
    .toBuffer();
}

export async function turned(source, degrees) {
  const [r, g, b] = await sharp(source).extract({ left: 0, top: 0, width: 1, height: 1 }).raw().toBuffer();
  return sharp(source).rotate(degrees, { background: { r, g, b } }).png().toBuffer();
}

/** Black and white only, with dust. */
export async function scanned(source, degrees) {
  const { data, info } = await sharp(await turned(source, degrees))
    .greyscale()
    .normalise()
    .threshold(150)
    .extractChannel(0)
    .raw()
    .toBuffer({ resolveWithObject: true });
  const random = createRandom('dust');
  for (let speck = 0; speck < data.length / 4000; speck++) data[random.int(0, data.length - 1)] ^= 255;
  return sharp(data, { raw: { width: info.width, height: info.height, channels: 1 } })
    .png()
    .toBuffer();
}

/** Lying on a desk, seen a little from below, in uneven light, slightly out of focus and with a sensor's noise. */
export async function photographed(source, degrees) {
  const desk = { r: 110, g: 80, b: 55 };
  const sheet = await sharp(source)
    .removeAlpha()
    .extend({ top: 60, bottom: 60, left: 60, right: 60, background: desk })
    .toBuffer();
  const {
    data,
    info: { width, height },
  } = await sharp(sheet).rotate(degrees, { background: desk }).blur(0.8).raw().toBuffer({ resolveWithObject: true });
  const random = createRandom('noise');
  const photo = new Uint8ClampedArray(data.length);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const depth = 1 + 0.05 * (0.5 - y / height) + 0.04 * (0.5 - x / width);
      const [fromX, fromY] = [
        [x, width],
        [y, height],
      ].map(([at, side]) => Math.min(side - 1, Math.max(0, Math.round(side / 2 + (at - side / 2) * depth))));
      const [light, noise] = [0.95 - (0.3 * x) / width - (0.1 * y) / height, random.int(-6, 6)];
      for (const channel of [0, 1, 2])
        photo[3 * (y * width + x) + channel] = light * data[3 * (fromY * width + fromX) + channel] + noise;
    }
  }
  return sharp(photo, { raw: { width, height, channels: 3 } })
    .jpeg({ quality: 85 })
    .toBuffer();
}
