/** Brings a model into a folder, for the command and the window alike. */
import { copyFile } from 'node:fs/promises';
import { resourcePath } from '../protocol/install.ts';
import { copyModel } from './from-folder.ts';
import type { DownloadOptions } from './hub.ts';
import type { Model } from './manifest.ts';
import { namePart, partFileOf } from './stored-files.ts';

export interface AddOptions extends DownloadOptions {
  /** A folder with the makers' files, in place of the hub. */
  from?: string;
}

export async function addModel(model: Model, folder: string, { from, ...options }: AddOptions): Promise<void> {
  if (from) await copyModel(model, folder, from);
  else await (await import('./hub.ts')).downloadModel(model, folder, options);
  for (const name of model.graphs ?? []) {
    await copyFile(resourcePath('vision', model.name, name), partFileOf(folder, { name }));
    await namePart(folder, { name });
  }
}
