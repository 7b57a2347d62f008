/** From the built-in reading to the answer at the depth that was asked for. */
import type { AnalysisRequest } from '../protocol/request.ts';
import type { Answer } from '../protocol/result.ts';
import { BUILTIN_ENGINE, type Settings } from '../protocol/settings.ts';
import { instructionNotices } from './checks/instructions.ts';
import type { AnalysisContext } from './context.ts';
import { offlineAnswer } from './offline/offline-answer.ts';
import type { SourceReading } from './source-reading.ts';
import { verbatimAnswer } from './verbatim-answer.ts';

function engineFor({ engine, depth }: AnalysisRequest, settings: Settings): string {
  return engine ?? (depth === 'ocr' ? settings.ocrEngine : settings.engine);
}

async function answerFor(request: AnalysisRequest, reading: SourceReading, context: AnalysisContext): Promise<Answer> {
  // Nobody has asked for a read-ahead, and nobody waits for more of a cancelled read.
  if (request.priority === 'ahead' || reading.cancelled) return verbatimAnswer(reading);
  const offline = (): Promise<Answer> => offlineAnswer(request, reading, context);
  const engine = engineFor(request, context.settings);
  if (engine === BUILTIN_ENGINE) return offline();
  const { visionAnswer } = await import('./vision/vision-answer.ts');
  return visionAnswer(engine, request, reading, context, offline);
}

export async function answerAtDepth(request: AnalysisRequest, reading: SourceReading, context: AnalysisContext): Promise<Answer> {
  const answer = await answerFor(request, reading, context);
  return { ...answer, notices: [...instructionNotices(reading.pages, answer), ...answer.notices] };
}
