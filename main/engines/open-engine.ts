import type { EngineSettings } from '../protocol/settings.ts';
import type { VisionEngine } from './vision-engine.ts';

export interface EngineNeeds {
  key?: string;
  /** Where an agent CLI gets its files. */
  workFolder: string;
  /** Where a local model lies, and how long it stays loaded. */
  modelsFolder?: string;
  modelIdleSeconds: number;
}

/** Loads only the SDK that is needed. */
export async function openEngine(settings: EngineSettings, needs: EngineNeeds): Promise<VisionEngine> {
  const { key, workFolder, modelsFolder, modelIdleSeconds } = needs;
  if (settings.kind === 'anthropic') return (await import('./http/anthropic.ts')).anthropicEngine(settings, key);
  if (settings.kind === 'openai') return (await import('./http/openai.ts')).openAiEngine(settings, key);
  if (settings.kind === 'cli') return (await import('./cli/agent-cli.ts')).agentCliEngine(settings, key, workFolder);
  return (await import('./local/local-engine.ts')).localEngine(settings, modelsFolder, modelIdleSeconds * 1000);
}
