import type { AnalysisRequest } from '../protocol/request.ts';
import type { Answer } from '../protocol/result.ts';
import { BadReply } from './checks/replies.ts';
import type { AnalysisContext } from './context.ts';
import { Consultation } from './vision/consultation.ts';
import { askingPrompt } from './vision/prompts.ts';

/** A text-only task for the second model, which need not be able to see. A second opinion is never a cached one. */
export async function ask(request: AnalysisRequest, context: AnalysisContext): Promise<Answer> {
  const model = new Consultation(request.engine ?? context.settings.engine, context);
  const prompt = askingPrompt(request);
  try {
    return model.answer({ status: 'done', text: await model.ask(prompt, prompt.text) });
  } catch (error) {
    const beginning = error instanceof BadReply && error.code === 'engine_cut_off' ? error.text : '';
    return model.answer({ status: beginning ? 'partial' : 'failed', text: beginning, error: model.failureFrom(error) });
  }
}
