/** Loopback does not mean local: Ollama forwards its cloud models, and a copy of one can have any name. */
import { engineAddress } from '../../protocol/locality.ts';
import type { EngineSettings } from '../../protocol/settings.ts';
import { bearerService, exchange } from './transport.ts';

const shortName = (model: string): string =>
  model.toLowerCase().replace(/^(?:registry\.ollama\.ai\/)?library\/|:latest$/g, '');

function cloudModelsIn(listing: string): string[] {
  try {
    const { models } = JSON.parse(listing) as { models: { name: string; remote_host?: string }[] };
    return models.filter((model) => model.remote_host).map((model) => shortName(model.name));
  } catch {
    // Not Ollama.
    return [];
  }
}

export async function relaysToCloud(
  settings: EngineSettings,
  key: string | undefined,
  signal: AbortSignal,
): Promise<boolean> {
  const root = engineAddress(settings).replace(/\/v1$/, '');
  const { body } = await exchange(bearerService(root, key), new URL(`${root}/api/tags`), { signal });
  return cloudModelsIn(body).includes(shortName(settings.model));
}
