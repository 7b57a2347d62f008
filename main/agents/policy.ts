/** What Sightbridge does for an agent when nobody says otherwise. */
import type { RequestFields } from '../protocol/request.ts';
import { BUILTIN_ENGINE, type Settings } from '../protocol/settings.ts';

export const PAGE_RULES = { outlineOver: 10, maxPages: 20 } as const;

const ANTHROPIC_URL = /^https:\/\/([\w-]+\.)*anthropic\.com(:443)?(\/|$)/i;

/** The address decides, not the model's name, because gateways serve other models under Claude's names. */
export function isPluginActive({ agentPlugin }: Settings, baseUrl: string = ''): boolean {
  if (agentPlugin !== 'auto') return agentPlugin === 'on';
  return baseUrl.trim() !== '' && !ANTHROPIC_URL.test(baseUrl.trim());
}

export function agentDepth(settings: Settings): Pick<RequestFields, 'depth' | 'deepen'> {
  if (settings.agentDepth !== 'auto') return { depth: settings.agentDepth };
  if (settings.engine !== BUILTIN_ENGINE) return { depth: 'detailed' };
  // Going deeper would pass over a model that the user chose for reading text.
  return { depth: 'ocr', deepen: settings.ocrEngine === BUILTIN_ENGINE };
}
