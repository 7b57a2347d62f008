/** Runs the PP-OCR detection weights on one tile. They mark the core of each line of text in a photo. */
import { Tensor } from 'onnxruntime-node';
import type { OcrWeights } from '../../models/ocr-weights.ts';
import { openSession } from '../../models/session.ts';
import type { Pixels } from '../../page/pixels.ts';
import type { Network } from '../networks/questions.ts';

const MEANS = [0.485, 0.456, 0.406];
const DEVIATIONS = [0.229, 0.224, 0.225];

function toTensor({ data, width, height }: Pixels): Tensor {
  const area = width * height;
  const input = new Float32Array(3 * area);
  for (let plane = 0; plane < 3; plane++) {
    const [scale, offset] = [1 / 255 / DEVIATIONS[plane], MEANS[plane] / DEVIATIONS[plane]];
    // The weights were trained on blue, green, red.
    for (let at = 0; at < area; at++) input[plane * area + at] = data[3 * at + 2 - plane] * scale - offset;
  }
  return new Tensor(input, [1, 3, height, width]);
}

/** It gives how likely each pixel is to lie in the core of a line, from 0 to 255. */
export async function openDetector({ detection }: OcrWeights): Promise<Network<'detector'>> {
  const session = await openSession(detection);
  return async (tile) => {
    const outputs = await session.run({ [session.inputNames[0]]: toTensor(tile) });
    const likelihoods = outputs[session.outputNames[0]].data as Float32Array;
    const heat = new Uint8Array(likelihoods.length);
    for (let at = 0; at < heat.length; at++) heat[at] = 255 * likelihoods[at];
    return heat;
  };
}
