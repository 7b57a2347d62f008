/** Anthropic's message format, which Claude Code and CodeBuddy speak too. */
import type Anthropic from '@anthropic-ai/sdk';
import type { Prompt, Reply } from './vision-engine.ts';

export function messageContent({ pictures, text }: Prompt): Anthropic.ContentBlockParam[] {
  const images = pictures.map(({ mediaType, base64 }): Anthropic.ImageBlockParam => ({
    type: 'image',
    source: { type: 'base64', media_type: mediaType, data: base64 },
  }));
  return [...images, { type: 'text', text }];
}

export function endingOf(stopReason: string | null | undefined): Reply['ending'] {
  if (stopReason === 'refusal') return 'refused';
  return !stopReason || stopReason === 'end_turn' || stopReason === 'stop_sequence' ? 'complete' : 'cut-off';
}

export function tokenCountsOf(
  usage: Partial<Anthropic.Usage> | undefined,
): Pick<Reply, 'inputTokens' | 'outputTokens'> {
  const cached = (usage?.cache_creation_input_tokens ?? 0) + (usage?.cache_read_input_tokens ?? 0);
  return { inputTokens: (usage?.input_tokens ?? 0) + cached, outputTokens: usage?.output_tokens };
}
