/** Runs our own small network, which sees a few characters at a time and so reads shapes rather than words. */
import { Tensor } from 'onnxruntime-node';
import { resourcePath } from '../../protocol/install.ts';

import type { Network } from '../networks/questions.ts';
import { trimSpaces } from './glyph.ts';
import { checkAgainstInk } from './ink-check.ts';
import { COLUMNS_PER_FRAME, segment, type Scores } from './segment.ts';
import { openSession } from '../../models/session.ts';
import { SHAPE_STRIP, SHAPES } from './shapes.ts';
import { toStrip, type Strip } from './strip.ts';

/** The network is unreliable at the very ends of what it is shown, so those are kept clear of the ink. */
const MARGIN = 32;
const PIECE_WIDTH = 4096;
/** Further than the network sees to either side, so pieces join without a seam. */
const OVERLAP = 80;

function piece({ values, width }: Strip, from: number, to: number): Tensor {
  const { height } = SHAPE_STRIP;
  const ink = new Float32Array(height * (to - from));
  for (let y = 0; y < height; y++) ink.set(values.subarray(y * width + from, y * width + to), y * (to - from));
  return new Tensor(ink, [1, 1, height, to - from]);
}

export async function openShapeNetwork(): Promise<Network<'shapes'>> {
  const session = await openSession(resourcePath('ocr', 'shapes.onnx'));

  async function score(strip: Strip): Promise<Scores> {
    const { width } = strip;
    const scores = {
      shapes: new Float32Array((width / COLUMNS_PER_FRAME) * SHAPES.length),
      edges: new Float32Array(width),
      monospaced: new Float32Array(width / SHAPE_STRIP.step),
    };
    for (let start = 0; start < width; start += PIECE_WIDTH) {
      const [from, to] = [Math.max(0, start - OVERLAP), Math.min(width, start + PIECE_WIDTH + OVERLAP)];
      const outputs = await session.run({ ink: piece(strip, from, to) });
      for (const [name, whole] of Object.entries(scores)) {
        const perColumn = whole.length / width;
        whole.set((outputs[name].data as Float32Array).subarray((start - from) * perColumn), start * perColumn);
      }
    }
    return scores;
  }

  return async (line) => {
    const strip = toStrip(line, { ...SHAPE_STRIP, margin: MARGIN });
    return trimSpaces(checkAgainstInk(segment(await score(strip), strip), line));
  };
}
