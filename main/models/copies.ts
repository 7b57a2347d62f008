/** Where a model may be on this machine, and which copy is used. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { resourcePath } from '../protocol/install.ts';
import { fileNamesOf, type Model } from './manifest.ts';

export interface Copy {
  place: 'home' | 'installation' | 'test copy';
  folder: string;
}

export const INSTALLED_MODELS = resourcePath('models');
/** Filled by `npm run test-weights`. Only a checkout has this folder. */
export const TEST_MODELS = resourcePath('../.cache/test-weights');

/** A file gets its name only once it is whole and its hash is right, so names are proof enough. */
export const isComplete = (model: Model, folder: string): boolean =>
  fileNamesOf(model).every((name) => existsSync(join(folder, name)));

/** The first complete copy. `SIGHTBRIDGE_MODELS=home` hides those that came with the installation or the checkout. */
export function findCopy(model: Model, homeModels?: string): Copy | undefined {
  const parents: [Copy['place'], string][] = homeModels ? [['home', homeModels]] : [];
  if (process.env.SIGHTBRIDGE_MODELS !== 'home')
    parents.push(['installation', INSTALLED_MODELS], ['test copy', TEST_MODELS]);
  return parents
    .map(([place, parent]) => ({ place, folder: join(parent, model.name) }))
    .find(({ folder }) => isComplete(model, folder));
}

export function describeCopy({ place, folder }: Copy): string {
  return place === 'test copy' ? `A test copy, not the makers' files: ${folder}` : `In the ${place}: ${folder}`;
}
