/** The two engines together: the built-in answer stays whole, and a model's words follow it, marked as a model's. */
import { visionModelOf } from '../../engines/local/local-engine.ts';
import type { Notice } from '../../page/notice.ts';
import { elementsOfKind, plainTextOf } from '../../page/tree.ts';
import type { Failure } from '../../protocol/errors.ts';
import { isUnplaced, type ReadPage } from '../../protocol/page-result.ts';
import type { AnalysisRequest } from '../../protocol/request.ts';
import { type Answer, callsForModel } from '../../protocol/result.ts';
import { type ModelView, viewsOf } from '../../reading/model-views.ts';
import type { SourceReading } from '../../reading/source-reading.ts';
import { writePage } from '../../writers/page-text.ts';
import { crossCheck } from '../checks/cross-check.ts';
import type { AnalysisContext } from '../context.ts';
import { Focus } from '../offline/focus.ts';
import { Consultation } from './consultation.ts';
import { DEFAULT_MAX_SIDE, ModelReader } from './model-reader.ts';
import { additionPrompt } from './prompts.ts';
import { requireSight, withdrawPassIfBlind } from './sight-test.ts';
import { standInNotice } from './vision-answer.ts';

/** Each takes a local model many seconds. */
const MOST_PICTURES = 3;
const ROUGH_MODEL: Notice = {
  code: 'rough_model',
  message: 'This model is in use without having passed the sight test, so its words are only a rough impression.',
  fix: 'Do not rely on them for shapes, colours, counts or text.',
};

interface Inputs {
  request: AnalysisRequest;
  reading: SourceReading;
  context: AnalysisContext;
}

interface Remark {
  page: ReadPage;
  text: string;
}

function isBeyondOcr(page: ReadPage, { imageType }: AnalysisRequest, { notices }: Answer): boolean {
  const isNamed = notices.some((notice) => callsForModel(notice) && (notice.pages?.includes(page.number) ?? true));
  // Handwriting and sketches leave more ink unread than read.
  const isMostlyUnread = elementsOfKind(page.elements, 'unread').length > elementsOfKind(page.elements, 'text').length;
  return isNamed || isMostlyUnread || imageType === 'handwriting';
}

/** For a question, the pages that have most of its words come first. */
function pagesToShow({ request, reading }: Inputs, builtin: Answer): ReadPage[] {
  const visible = reading.pages.filter(({ method }) => method !== 'blank' && method !== 'failed');
  if (request.kind !== 'question')
    return visible.filter((page) => request.engine || (!isUnplaced(page) && isBeyondOcr(page, request, builtin)));
  const question = new Focus(request.focus);
  return visible.sort((a, b) => question.termsIn(plainTextOf(b)) - question.termsIn(plainTextOf(a)));
}

/** A page is shown without its lines, and so in one piece: cutting serves only the small print. */
async function* wholeViews(pages: ReadPage[], maxSide: number, inputs: Inputs): AsyncGenerator<ModelView> {
  const { request, reading, context } = inputs;
  for (const page of pages) {
    const views = await context.turn(`pictures of page ${page.number}`, async () =>
      viewsOf({ ...page, elements: [] }, await reading.pictures(page.number), request.region, maxSide),
    );
    yield* views.map((view) => ({ ...view, page }));
  }
}

async function remarksOn(pages: ReadPage[], model: Consultation, inputs: Inputs): Promise<[Remark[], Failure?]> {
  const { request, reading, context } = inputs;
  const reader = new ModelReader(request, reading, model, context);
  const remarks: Remark[] = [];
  try {
    const local = model.settings.kind === 'local' ? visionModelOf(model.settings) : undefined;
    const maxSide = model.settings.maxSide ?? local?.longestSide ?? DEFAULT_MAX_SIDE;
    for await (const { page, picture } of wholeViews(pages, maxSide, inputs)) {
      if (!model.settings.rough) await requireSight(model, context.sightTests);
      const prompt = additionPrompt(request, context.settings, picture, local?.takesOnlyPlainPrompts);
      // The page's text is left out, since a description need share no word with it.
      const { text } = await reader.consult(prompt, '');
      remarks.push({ page, text });
      if (remarks.length === MOST_PICTURES) break;
    }
    return [remarks];
  } catch (error) {
    await withdrawPassIfBlind(model, context.sightTests, error);
    return [remarks, model.failureFrom(error)];
  }
}

function joined(builtin: string, modelText: string, model: string, { outputFormat }: AnalysisRequest): string {
  if (outputFormat === 'json') return JSON.stringify({ ...JSON.parse(builtin), model, modelText }, null, 2);
  return `${builtin}\n\nA model's words (${model}), not read or measured:\n${modelText}`.trimStart();
}

/** A call for a model stays for the pages that the model has not spoken of. */
function withoutNeedsMet(notices: Notice[], remarks: Remark[]): Notice[] {
  return notices.flatMap((notice) => {
    if (!callsForModel(notice)) return notice;
    const pages = notice.pages?.filter((number) => !remarks.some(({ page }) => page.number === number)) ?? [];
    return pages.length > 0 ? { ...notice, pages } : [];
  });
}

export async function withModelsWords(builtin: Answer, engine: string, inputs: Inputs): Promise<Answer> {
  const { request, reading, context } = inputs;
  const pages = pagesToShow(inputs, builtin);
  if (pages.length === 0 || context.signal.aborted) return builtin;
  const model = new Consultation(engine, context);
  const pagesTotal = reading.pages.length;
  context.onProgress({ pagesDone: pagesTotal, pagesTotal, waitingFor: engine, text: () => builtin.text });

  const [remarks, failure] = await remarksOn(pages, model, inputs);
  if (remarks.length === 0)
    return failure
      ? { ...builtin, ...model.standIn(failure), notices: [standInNotice(engine), ...builtin.notices] }
      : builtin;
  const modelText = remarks
    .map(({ page, text }) => (reading.pageCount > 1 ? `Page ${page.number}: ${text}` : text))
    .join('\n\n');
  const error = failure ?? builtin.error;
  const text = joined(builtin.text, modelText, model.settings.model, request);
  return {
    ...builtin,
    ...model.answer({ status: error ? 'partial' : 'done', text, error }),
    modelText,
    pages: builtin.pages,
    cached: builtin.cached && !model.usage,
    notices: [
      ...(model.settings.rough ? [ROUGH_MODEL] : []),
      ...crossCheck(remarks.map((remark) => ({ answer: remark.text, source: writePage(remark.page) }))),
      ...withoutNeedsMet(builtin.notices, remarks),
    ],
  };
}
