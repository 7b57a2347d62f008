/** Reads runs of text with the PP-OCR recognition weights. */
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { LineImage, OcrOptions, RecognisedCharacter, Recogniser } from '../contract.ts';
import { findWeights } from './weights.ts';

const HEIGHT = 48;
const MARGIN = 6;
const SPACE_THRESHOLD = 0.05;

export async function createRecogniser(options: OcrOptions): Promise<Recogniser> {
  const { modelPath, alphabet } = await findWeights(options.weightsFolder);
  const session = await InferenceSession.create(modelPath, {
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  });

  async function readLine({ ink, box }: LineImage): Promise<RecognisedCharacter[]> {
    const scale = (HEIGHT - 2 * MARGIN) / Math.max(box.height, 8);
    const width = Math.ceil((box.width * scale + 2 * MARGIN) / 8) * 8;
    const input = new Float32Array(3 * HEIGHT * width);
    const at = (x: number, y: number): number =>
      (x < 0 || y < 0 || x >= box.width || y >= box.height ? 0 : ink[y * box.width + x]);
    for (let y = 0; y < HEIGHT; y++) {
      for (let x = 0; x < width; x++) {
        const [u, v] = [(x + 0.5 - MARGIN) / scale - 0.5, (y + 0.5 - MARGIN) / scale - 0.5];
        const [left, top] = [Math.floor(u), Math.floor(v)];
        const row = (r: number): number => at(left, r) * (1 - u + left) + at(left + 1, r) * (u - left);
        input[y * width + x] = 1 - (row(top) * (1 - v + top) + row(top + 1) * (v - top)) / 127.5;
      }
    }
    for (const channel of [1, 2]) input.copyWithin(channel * HEIGHT * width, 0, HEIGHT * width);
    const outputs = await session.run({ [session.inputNames[0]]: new Tensor(input, [1, 3, HEIGHT, width]) });
    const scores = outputs[session.outputNames[0]].data as Float32Array;
    const characters: RecognisedCharacter[] = [];
    let previous = 0;
    for (let step = 0; step < scores.length / alphabet.length; step++) {
      const row = scores.subarray(step * alphabet.length, (step + 1) * alphabet.length);
      let best = 0;
      for (let i = 1; i < row.length; i++) if (row[i] > row[best]) best = i;
      const confidence = row[best];
      if (best === 0 && row[row.length - 1] > SPACE_THRESHOLD) best = row.length - 1;
      const spare = alphabet[best] === ' ' && (characters.at(-1)?.text ?? ' ') === ' ';
      if (best !== 0 && best !== previous && !spare) {
        const centre = box.x + (step * 8 + 4 - MARGIN) / scale;
        const reach = box.height / 4;
        characters.push({ text: alphabet[best], left: centre - reach, right: centre + reach, confidence });
      }
      previous = best;
    }
    if (characters.at(-1)?.text === ' ') characters.pop();
    return characters;
  }

  const read: Recogniser['read'] = async (lines, signal) => {
    const results = [];
    for (const line of lines) {
      await yieldToEventLoop();
      signal?.throwIfAborted();
      results.push({ characters: await readLine(line) });
    }
    return results;
  };

  return {
    read,
    async legibility(lines) {
      const characters = (await read(lines)).flatMap((line) => line.characters);
      return characters.reduce((sum, { confidence }) => sum + confidence, 0) / Math.max(1, characters.length);
    },
    release: () => session.release(),
  };
}
