import type { AnalysisRequest } from '../protocol/request.ts';
import type { Answer } from '../protocol/result.ts';
import type { AnalysisContext } from './context.ts';
import { Consultation } from './vision/consultation.ts';
import { testSight } from './vision/sight-test.ts';

/** Runs the sight test afresh, whatever its last outcome. */
export async function testEngine(request: AnalysisRequest, context: AnalysisContext): Promise<Answer> {
  const model = new Consultation(request.engine ?? context.settings.engine, context);
  try {
    const shown = await testSight(model, context.sightTests);
    return model.answer({ status: 'done', text: `${model.name} passed the sight test: it read back ${shown}.` });
  } catch (error) {
    return model.answer({ status: 'failed', text: '', error: model.failureFrom(error) });
  }
}
