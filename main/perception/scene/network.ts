/** Runs the scene network over a picture of any size, tile by tile. */
import { Tensor } from 'onnxruntime-node';
import { openSession } from '../../models/session.ts';
import type { Pixels } from '../../page/pixels.ts';
import { resourcePath } from '../../protocol/install.ts';
import type { Pause } from '../contract.ts';
import { MAP_STEPS, type Plane, type SceneMaps } from './maps.ts';

export interface SceneNetwork {
  /** The pixels must be opaque. */
  separate(pixels: Pixels, pause: Pause): Promise<SceneMaps>;
  release(): Promise<void>;
}

/** The network halves its input five times. */
const GRAIN = 32;
/** What a tile answers for, and how much more it is shown on each side. Lines need more context along than across. */
const ACROSS = { longest: 960, margin: 64 };
const DOWN = { longest: 448, margin: 32 };
const MAP_NAMES = Object.keys(MAP_STEPS) as (keyof SceneMaps)[];

/** One side of a tile: it is shown `length` pixels from `start`, and answers for those between `from` and `to`. */
interface Stretch {
  start: number;
  length: number;
  from: number;
  to: number;
}

function stretches(side: number, { longest, margin }: typeof ACROSS): Stretch[] {
  const padded = Math.ceil(side / GRAIN) * GRAIN;
  const count = Math.max(1, Math.ceil((padded - 2 * margin) / longest));
  const cut = (index: number): number => Math.round((padded * index) / count / GRAIN) * GRAIN;
  return Array.from({ length: count }, (_, index) => {
    const [from, to] = [cut(index), cut(index + 1)];
    const start = Math.max(0, from - margin);
    return { start, length: Math.min(padded, to + margin) - start, from, to };
  });
}

/** Red, green and blue as three planes, with the picture's last row and column repeated. Nothing if all is one colour. */
function cutTile({ data, width, height, channels }: Pixels, across: Stretch, down: Stretch): Uint8Array | undefined {
  const area = across.length * down.length;
  const tile = new Uint8Array(3 * area);
  let differences = 0;
  for (let channel = 0, to = 0; channel < 3; channel++) {
    const offset = channels === 1 ? 0 : channel;
    const first = data[(down.start * width + across.start) * channels + offset];
    for (let y = down.start; y < down.start + down.length; y++) {
      const row = Math.min(y, height - 1) * width;
      for (let x = across.start; x < across.start + across.length; x++) {
        const value = data[(row + Math.min(x, width - 1)) * channels + offset];
        differences |= value ^ first;
        tile[to++] = value;
      }
    }
  }
  return differences === 0 ? undefined : tile;
}

function paste(answer: Uint8Array, { data, width, height, step }: Plane, across: Stretch, down: Stretch): void {
  const count = Math.min(across.to / step, width) - across.from / step;
  for (let y = down.from / step; y < Math.min(down.to / step, height); y++) {
    const at = ((y - down.start / step) * across.length + across.from - across.start) / step;
    data.set(answer.subarray(at, at + count), y * width + across.from / step);
  }
}

function emptyMaps(pixels: Pixels): SceneMaps {
  const planes = Object.entries(MAP_STEPS).map(([name, step]) => {
    const [width, height] = [Math.ceil(pixels.width / step), Math.ceil(pixels.height / step)];
    return [name, { data: new Uint8Array(width * height), width, height, step }];
  });
  return Object.fromEntries(planes);
}

export async function openSceneNetwork(): Promise<SceneNetwork> {
  const session = await openSession(resourcePath('ocr', 'scene.onnx'));
  return {
    async separate(pixels, pause) {
      const maps = emptyMaps(pixels);
      for (const down of stretches(pixels.height, DOWN)) {
        for (const across of stretches(pixels.width, ACROSS)) {
          await pause();
          const tile = cutTile(pixels, across, down);
          if (!tile) continue;
          const answers = await session.run({ rgb: new Tensor('uint8', tile, [1, 3, down.length, across.length]) });
          for (const name of MAP_NAMES) paste(answers[name].data as Uint8Array, maps[name], across, down);
        }
      }
      return maps;
    },
    release: () => session.release(),
  };
}
