/** Has the scene network separate a picture of any size, tile by tile. */
import type { Pixels } from '../../page/pixels.ts';
import type { Pause } from '../contract.ts';
import type { Errand, NetworkPool } from '../networks/pool.ts';
import { tilesOf } from '../networks/tiles.ts';
import { MAP_NAMES, MAP_STEPS, type SceneMaps } from './maps.ts';

function emptyMaps(pixels: Pixels): SceneMaps {
  const planes = Object.entries(MAP_STEPS).map(([name, step]) => {
    const [width, height] = [Math.ceil(pixels.width / step), Math.ceil(pixels.height / step)];
    return [name, { data: new Uint8Array(width * height), width, height, step }];
  });
  return Object.fromEntries(planes);
}

/** The pixels must be opaque. */
export async function separate(pixels: Pixels, networks: NetworkPool, pause: Pause): Promise<SceneMaps> {
  const maps = emptyMaps(pixels);
  function* errands(): Generator<Errand<'scene'>> {
    for (const { shown, paste } of tilesOf(pixels))
      yield { asked: shown, take: (answers) => MAP_NAMES.forEach((name) => paste(answers[name], maps[name])) };
  }
  await networks.run('scene', errands(), pause);
  return maps;
}
