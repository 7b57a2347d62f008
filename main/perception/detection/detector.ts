/** Runs the PP-OCR detection weights, which mark the core of each line of text in a photo. */
import { type InferenceSession, Tensor } from 'onnxruntime-node';
import { openSession } from '../../models/session.ts';
import type { Pixels } from '../../page/pixels.ts';
import { heightOf, type Rect, widthOf } from '../../page/rect.ts';
import type { Pause } from '../contract.ts';
import { resample } from '../image/view.ts';

/** How likely each pixel of a reduced copy is to lie in the core of a line, from 0 to 255. */
export interface Heatmap {
  heat: Uint8Array;
  width: number;
  height: number;
}

export interface Detector {
  detect(pixels: Pixels, area: Rect, pause: Pause): Promise<Heatmap>;
  release(): Promise<void>;
}

/** The network's sides are multiples of this. */
const STRIDE = 32;
/** A page is reduced by its short side, so that a long one keeps its detail. */
const MAX_SHORT_SIDE = 1280;
const MIN_LONG_SIDE = 640;
/** The network needs about 300 bytes a pixel, so it sees the page in tiles. */
const TILE = 864;
const TILE_MARGIN = 32;
const MEANS = [0.485, 0.456, 0.406];
const DEVIATIONS = [0.229, 0.224, 0.225];

function toTensor({ data, width }: Pixels, tile: Rect): Tensor {
  const input = new Float32Array(3 * widthOf(tile) * heightOf(tile));
  for (let plane = 0, at = 0; plane < 3; plane++) {
    for (let y = tile.top; y < tile.bottom; y++) {
      // The weights were trained on blue, green, red.
      for (let x = tile.left; x < tile.right; x++)
        input[at++] = (data[3 * (y * width + x) + 2 - plane] / 255 - MEANS[plane]) / DEVIATIONS[plane];
    }
  }
  return new Tensor(input, [1, 3, heightOf(tile), widthOf(tile)]);
}

function tileEdges(length: number): [number, number][] {
  const count = Math.ceil(length / TILE);
  const edge = (index: number): number => STRIDE * Math.round((length * index) / count / STRIDE);
  return Array.from({ length: count }, (_, index) => [edge(index), edge(index + 1)]);
}

/** The weights are loaded on first use: screenshots and clean scans never need them. */
export function createDetector(modelPath: string): Detector {
  let loading: Promise<InferenceSession> | undefined;
  return {
    async detect(pixels, area, pause) {
      const session = await (loading ??= openSession(modelPath));
      const sides = [widthOf(area), heightOf(area)];
      const scale = Math.min(
        MAX_SHORT_SIDE / Math.min(...sides),
        Math.min(2, Math.max(1, MIN_LONG_SIDE / Math.max(...sides))),
      );
      const [width, height] = sides.map((side) => STRIDE * Math.max(1, Math.round((side * scale) / STRIDE)));
      const reduced = await resample(pixels, area, width, height);
      const heat = new Uint8Array(width * height);
      for (const [top, bottom] of tileEdges(height)) {
        for (const [left, right] of tileEdges(width)) {
          await pause();
          const tile = {
            left: Math.max(0, left - TILE_MARGIN),
            right: Math.min(width, right + TILE_MARGIN),
            top: Math.max(0, top - TILE_MARGIN),
            bottom: Math.min(height, bottom + TILE_MARGIN),
          };
          const outputs = await session.run({ [session.inputNames[0]]: toTensor(reduced, tile) });
          const likelihoods = outputs[session.outputNames[0]].data as Float32Array;
          for (let y = top; y < bottom; y++) {
            for (let x = left; x < right; x++)
              heat[y * width + x] = 255 * likelihoods[(y - tile.top) * widthOf(tile) + x - tile.left];
          }
        }
      }
      return { heat, width, height };
    },
    async release() {
      await (await loading)?.release();
      loading = undefined;
    },
  };
}
