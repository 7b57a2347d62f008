/** From the built-in reading to the answer at the depth that was asked for. */
import type { AnalysisRequest } from '../protocol/request.ts';
import { type Answer, callsForModel } from '../protocol/result.ts';
import { BUILTIN_ENGINE, engineForDepth, isLocalModel } from '../protocol/settings.ts';
import type { SourceReading } from '../reading/source-reading.ts';
import { writePage } from '../writers/page-text.ts';
import { instructionNotices } from './checks/instructions.ts';
import type { AnalysisContext } from './context.ts';
import { shouldDeepen } from './deepen.ts';
import { statusSentences } from './findings.ts';
import { offlineAnswer } from './offline/offline-answer.ts';
import { verbatimAnswer } from './verbatim-answer.ts';

async function answerFor(request: AnalysisRequest, reading: SourceReading, context: AnalysisContext): Promise<Answer> {
  // Nobody has asked for a read-ahead.
  if (request.priority === 'ahead') return verbatimAnswer(reading);
  const offline = (pages = reading.pages): Promise<Answer> => offlineAnswer(request, { ...reading, pages }, context);
  const engine = request.engine ?? engineForDepth(context.settings, request.depth);
  if (engine === BUILTIN_ENGINE || reading.cancelled) return offline();
  if (request.kind === 'question' || isLocalModel(context.settings, engine)) {
    // A small model could only spoil the characters.
    if (request.depth === 'ocr') return offline();
    const { withModelsWords } = await import('./vision/addition.ts');
    return withModelsWords(await offline(), engine, { request, reading, context });
  }
  const { visionAnswer } = await import('./vision/vision-answer.ts');
  return visionAnswer(engine, request, reading, context, offline);
}

/** A pasted photo is worth the wait for a model on this machine, which costs nothing and sends nothing. */
async function isForLocalModel(
  request: AnalysisRequest,
  reading: SourceReading,
  context: AnalysisContext,
): Promise<boolean> {
  const { settings } = context;
  if (reading.format !== 'image' || !isLocalModel(settings, request.engine ?? settings.engine)) return false;
  return (await offlineAnswer(request, reading, context)).notices.some(callsForModel);
}

export async function answerAtDepth(
  asked: AnalysisRequest,
  reading: SourceReading,
  context: AnalysisContext,
): Promise<Answer> {
  const isDeepened =
    asked.deepen &&
    asked.depth === 'ocr' &&
    (shouldDeepen(reading, asked.focus) || (await isForLocalModel(asked, reading, context)));
  const request: AnalysisRequest = isDeepened ? { ...asked, depth: 'detailed' } : asked;
  const answer = await answerFor(request, reading, context);
  const pages = reading.pages.map((page) => ({ number: page.number, text: writePage(page) }));
  const ofOrders = instructionNotices(pages, answer);
  // The built-in engine's other depths tell of them in the text.
  const isTold = asked.depth !== 'ocr' && (answer.engine === BUILTIN_ENGINE || answer.modelText !== undefined);
  const findings = isTold ? [] : statusSentences(reading.pages, reading.pageCount > 1, ofOrders.length > 0);
  return {
    ...answer,
    ...(isDeepened && { depth: request.depth }),
    ...(findings.length > 0 && { findings }),
    notices: [...ofOrders, ...answer.notices],
  };
}
