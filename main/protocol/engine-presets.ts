/** Hosted services, as their own manuals describe them, so that a key is all that has to be typed. */
import type { DescribedKind } from './settings.ts';

export interface EnginePreset {
  title: string;
  kind: DescribedKind;
  model: string;
  url?: string;
  maxTokens?: number;
}

/** These models think before they answer, and the thinking counts towards the cap. */
const ROOM_TO_THINK = 16_384;
const QWEN = { kind: 'openai', model: 'qwen3-vl-plus' } as const;
const GLM = { kind: 'openai', model: 'glm-4.6v', maxTokens: ROOM_TO_THINK } as const;
const KIMI = { kind: 'openai', model: 'kimi-k2.6', maxTokens: ROOM_TO_THINK } as const;

/** A key from a service's site in mainland China works only at the `-cn` address, and another only at the other. */
export const ENGINE_PRESETS: Record<string, EnginePreset> = {
  'qwen': { ...QWEN, title: 'Qwen', url: 'https://dashscope-intl.aliyuncs.com/compatible-mode/v1' },
  'qwen-cn': { ...QWEN, title: 'Qwen (阿里云百炼)', url: 'https://dashscope.aliyuncs.com/compatible-mode/v1' },
  'glm': { ...GLM, title: 'GLM (Z.ai)', url: 'https://api.z.ai/api/paas/v4' },
  'glm-cn': { ...GLM, title: 'GLM (智谱)', url: 'https://open.bigmodel.cn/api/paas/v4' },
  'kimi': { ...KIMI, title: 'Kimi', url: 'https://api.moonshot.ai/v1' },
  'kimi-cn': { ...KIMI, title: 'Kimi (月之暗面)', url: 'https://api.moonshot.cn/v1' },
  'gemini': {
    title: 'Gemini',
    kind: 'openai',
    model: 'gemini-3.8-flash',
    url: 'https://generativelanguage.googleapis.com/v1beta/openai',
    maxTokens: ROOM_TO_THINK,
  },
  'openrouter': {
    title: 'OpenRouter',
    kind: 'openai',
    model: 'qwen/qwen3-vl-235b-a22b-instruct',
    url: 'https://openrouter.ai/api/v1',
  },
  'anthropic': { title: 'Anthropic', kind: 'anthropic', model: 'claude-sonnet-5' },
};
