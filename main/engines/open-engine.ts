import type { EngineSettings } from '../protocol/settings.ts';
import type { VisionEngine } from './vision-engine.ts';

/** Loads only the SDK that is needed. An agent CLI gets its files through `workFolder`. */
export async function openEngine(
  settings: EngineSettings,
  key: string | undefined,
  workFolder: string,
): Promise<VisionEngine> {
  if (settings.kind === 'anthropic') return (await import('./http/anthropic.ts')).anthropicEngine(settings, key);
  if (settings.kind === 'openai') return (await import('./http/openai.ts')).openAiEngine(settings, key);
  return (await import('./cli/agent-cli.ts')).agentCliEngine(settings, key, workFolder);
}
