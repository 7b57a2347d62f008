/** Runs the scene network on one tile. */
import { Tensor } from 'onnxruntime-node';
import { openSession } from '../../models/session.ts';
import type { Pixels } from '../../page/pixels.ts';
import { resourcePath } from '../../protocol/install.ts';
import type { Network } from '../networks/questions.ts';
import { MAP_NAMES, type MapName } from './maps.ts';

/** Red, green and blue as three planes. */
function toTensor({ data, width, height, channels }: Pixels): Tensor {
  const area = width * height;
  const planes = new Uint8Array(3 * area);
  const next = channels === 1 ? 0 : 1;
  for (let to = 0, at = 0; to < area; to++, at += channels) {
    planes[to] = data[at];
    planes[area + to] = data[at + next];
    planes[2 * area + to] = data[at + 2 * next];
  }
  return new Tensor('uint8', planes, [1, 3, height, width]);
}

export async function openSceneNetwork(): Promise<Network<'scene'>> {
  const session = await openSession(resourcePath('ocr', 'scene.onnx'));
  return async (tile) => {
    const answers = await session.run({ rgb: toTensor(tile) });
    return Object.fromEntries(MAP_NAMES.map((name) => [name, answers[name].data])) as Record<MapName, Uint8Array>;
  };
}
