/** Runs the PP-OCR recognition weights, which know thousands of Chinese characters and cope with worn print. */
import { Tensor, type InferenceSession } from 'onnxruntime-node';
import { badWeights, type OcrWeights, readAlphabet } from '../../models/ocr-weights.ts';
import { openSession } from '../../models/session.ts';
import { isHan } from '../../page/characters.ts';
import { blue, channelsOf, green, red } from '../../page/colour.ts';
import { messageOf } from '../../protocol/errors.ts';
import type { Network } from '../networks/questions.ts';
import type { Readings } from './glyph.ts';
import type { Sighting } from './sighting.ts';
import { FULL_WIDTH } from './shapes.ts';
import { type Strip, type StripShape, toStrip } from './strip.ts';

const USUAL_HEIGHT = 48;
/** Above and below the ink, in heights of the strip. Smaller type is read sooner, but a damaged letter needs its detail. */
const BORDER = { usual: 1 / 6, cutInto: 1 / 8 };
const CHANNELS = 3;
const BLANK = 0;
const FAINTEST_READING = 0.001;
/** The weights learnt mostly from Chinese, so they are shy of spaces. */
const FAINTEST_SPACE = 0.1;
/** They leave a gap where they are unsure of a rare Chinese character. A doubtful reading is of more use. */
const FAINTEST_HAN = 0.25;

/** Full-width letters and digits are a habit of the weights, not something that they see. */
function narrowed(text: string): string {
  // The increment sign is the letter's twin, and nobody types it.
  if (text === '\u2206') return 'Δ';
  return /[\u3000\uff01-\uff5d]/.test(text) && !FULL_WIDTH.includes(text) ? text.normalize('NFKC') : text;
}

function stripShape(session: InferenceSession): StripShape {
  const [input] = session.inputMetadata;
  const fixed = input.isTensor ? input.shape[2] : undefined;
  const height = typeof fixed === 'number' && fixed > 0 ? fixed : USUAL_HEIGHT;
  return { height, border: BORDER.usual * height, margin: height / 6, step: 8 };
}

async function run(session: InferenceSession, input: Float32Array, width: number): Promise<Tensor> {
  const tensor = new Tensor(input, [1, CHANNELS, input.length / CHANNELS / width, width]);
  return (await session.run({ [session.inputNames[0]]: tensor }))[session.outputNames[0]];
}

/** One channel, less that of the background, so that a strip's blank border is background. */
function planeOf(colours: Int32Array, background: number, channel: (colour: number) => number): Int16Array {
  const [plane, level] = [new Int16Array(colours.length), channel(background)];
  for (let at = 0; at < plane.length; at++) plane[at] = channel(colours[at]) - level;
  return plane;
}

/** Blue, green and red, each from -1 to 1. */
function toInput(strips: Strip[], background: number): Float32Array {
  const { length } = strips[0].values;
  const input = new Float32Array(CHANNELS * length);
  for (const [channel, level] of channelsOf(background).reverse().entries()) {
    const { values } = strips[channel];
    for (let at = 0; at < length; at++)
      input[channel * length + at] = Math.max(-1, Math.min(1, 2 * (level / 255 + values[at]) - 1));
  }
  return input;
}

function readingsIn(row: Float32Array, alphabet: string[]): Readings {
  const readings: Readings = [];
  // The probabilities add up to 1, so the search ends when what is left could hold no reading.
  for (let i = BLANK + 1, left = 1 - row[BLANK]; i < row.length && left > FAINTEST_READING; left -= row[i++])
    if (row[i] > FAINTEST_READING) readings.push([alphabet[i], row[i]]);
  return readings;
}

/** Greedy CTC decoding: a character is a stretch of steps with the same likeliest output, other than the blank. */
function decode(output: Tensor, alphabet: string[], strip: Strip): Sighting[] {
  const [, steps, classes] = output.dims;
  const scores = output.data as Float32Array;
  const sightings: Sighting[] = [];
  let previous = '';
  for (let step = 0; step < steps; step++) {
    const row = scores.subarray(step * classes, (step + 1) * classes);
    // Most steps are plainly blank, and need no search of the dictionary.
    const readings = row[BLANK] > 1 - FAINTEST_SPACE ? [] : readingsIn(row, alphabet);
    const [likeliest, probability] = readings.sort((a, b) => b[1] - a[1])[0] ?? ['', 0];
    const least = likeliest === ' ' ? FAINTEST_SPACE : Math.min(row[BLANK], isHan(likeliest) ? FAINTEST_HAN : 1);
    const text = probability > least ? likeliest : '';
    const centre = strip.origin + ((step + 0.5) * strip.width) / steps / strip.scale;
    const last = sightings[sightings.length - 1];
    if (text && text !== previous) sightings.push({ centre, readings });
    else if (text && probability > last.readings[0][1]) Object.assign(last, { centre, readings });
    previous = text;
  }
  return sightings;
}

/** Tries someone's own weights at once, so that a wrong file is named before it garbles a page. */
async function openChecked(folder: string, modelPath: string, alphabet: string[]): Promise<InferenceSession> {
  let session: InferenceSession | undefined;
  try {
    session = await openSession(modelPath);
    const { height } = stripShape(session);
    const { dims } = await run(session, new Float32Array(CHANNELS * height * height), height);
    if (dims.length !== 3) throw new Error('the model is not a recognition model.');
    // Some weights have no output for the space.
    if (dims[2] === alphabet.length || dims[2] === alphabet.length - 1) return session;
    throw new Error(`the model knows ${dims[2] - 2} characters, but the dictionary has ${alphabet.length - 2}.`);
  } catch (error) {
    await session?.release();
    throw badWeights(folder, messageOf(error));
  }
}

export async function openPpOcr(weights: OcrWeights): Promise<Network<'ppOcr'>> {
  const { ownFolder, recognition } = weights;
  const characters = await readAlphabet(weights);
  const session = await (ownFolder ? openChecked(ownFolder, recognition, characters) : openSession(recognition));
  const shape = stripShape(session);
  const alphabet = characters.map(narrowed);
  return async ({ colours, width, height, margin, background, isCutInto }) => {
    const own = isCutInto ? { ...shape, border: BORDER.cutInto * shape.height } : shape;
    const box = { x: 0, y: 0, width, height };
    const strips = [blue, green, red].map((channel) =>
      toStrip({ ink: planeOf(colours, background, channel), box, margin }, own),
    );
    return decode(await run(session, toInput(strips, background), strips[0].width), alphabet, strips[0]);
  };
}
