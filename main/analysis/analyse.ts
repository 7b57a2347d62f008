/** A request to its answer. */
import { SightbridgeError } from '../protocol/errors.ts';
import type { ReadPage } from '../protocol/page-result.ts';
import type { AnalysisRequest } from '../protocol/request.ts';
import type { Answer } from '../protocol/result.ts';
import { wordBoxesOf } from '../protocol/word-boxes.ts';
import type { OnPages, Source } from '../reading/context.ts';
import { glanceThrough } from '../reading/glance.ts';
import { OpenSource } from '../reading/open-source.ts';
import { pagesToRead, readDocument, type StoredReading, toSourceReading } from '../reading/read-document.ts';
import type { SourceReading } from '../reading/source-reading.ts';
import { hasOnlyCarriedWeights, weightsIdentity, withOcr } from '../reading/warm-ocr.ts';
import { writePages } from '../writers/pages.ts';
import type { AnalysisContext } from './context.ts';
import { withCorrections } from './corrected-reading.ts';
import { answerAtDepth } from './depths.ts';
import { outlineOf } from './outline.ts';
import { isWorthReading, passagesAnswer, passagesSoFar, soughtBy } from './passages-answer.ts';

type TextSoFar = (pages: ReadPage[], pageCount: number) => string;

async function answerFrom(request: AnalysisRequest, source: OpenSource, context: AnalysisContext): Promise<Answer> {
  const stored = await context.cache.get<StoredReading>(source.keyOf('reading', request.pages));
  const { format, pageCount } = stored ?? (await context.turn('open', () => source.document()));
  async function readThen(
    asked: AnalysisRequest,
    textSoFar: TextSoFar,
    answer: (reading: SourceReading) => Promise<Answer>,
  ): Promise<Answer> {
    const onPages: OnPages = ({ pages, pageCount: count, ...progress }) =>
      context.onProgress({ ...progress, text: () => textSoFar(pages, count) });
    const asRead = stored ? toSourceReading(stored, source, true) : await readDocument(asked, source, context, onPages);
    context.keepWordBoxes?.(wordBoxesOf(asRead.pages));
    const { reading, applied } = withCorrections(asRead, context.corrections?.() ?? []);
    return { ...(await answer(reading)), ...(applied.length > 0 && { corrections: applied }) };
  }

  // However many frames an animation has, only a few are read.
  const choosesItsPages = format === 'animation' && request.pages === undefined;
  const sought = choosesItsPages ? '' : soughtBy(request, pageCount, context.settings);
  const tooLong = !choosesItsPages && request.pages === undefined && pageCount > (request.outlineOver ?? Infinity);
  if (request.kind === 'outline' || tooLong || sought) {
    const glanced = await glanceThrough(await source.document(), context);
    if (!sought || (tooLong && !stored && !isWorthReading(glanced)))
      return outlineOf(request, source, context, glanced);
    return readThen(
      { ...request, maxPages: undefined },
      (pages) => passagesSoFar(pages, sought),
      async (reading) =>
        passagesAnswer(reading, sought, await outlineOf({ ...request, focus: undefined }, source, context, glanced)),
    );
  }
  if (!choosesItsPages) pagesToRead(request, pageCount);
  return readThen(request, writePages, async (reading) => {
    if (!request.saveAs) return answerAtDepth(request, reading, context);
    const { saveAs } = await import('./save.ts');
    return saveAs(request.saveAs, reading, { open: () => source.document(), password: source.password }, context);
  });
}

/** Throws where the whole request fails. With `before`, the source is compared with that. */
export async function analyse(
  request: AnalysisRequest,
  source: Source | undefined,
  context: AnalysisContext,
  before?: Source,
): Promise<Answer> {
  if (request.kind === 'ask') return (await import('./ask.ts')).ask(request, context);
  if (request.kind === 'engine-test') return (await import('./engine-test.ts')).testEngine(request, context);
  if (!source) throw new SightbridgeError('bad_request', 'The request names no file.', 'Add a line "file: PATH".');
  const weights = await weightsIdentity(context.weights);
  const open = new OpenSource(source, request, weights);
  const earlier = before && new OpenSource(before, request, weights);
  try {
    const answer = earlier
      ? await (await import('./compare/compare.ts')).compareSources(request, { before: earlier, after: open }, context)
      : await answerFrom(request, open, context);
    const usedOcr = answer.pages.some(({ method }) => method === 'ocr' || method === 'text-layer+ocr');
    return usedOcr && hasOnlyCarriedWeights(context.weights) ? { ...answer, olderWeights: true } : answer;
  } finally {
    await Promise.all([open.close(), earlier?.close()]);
  }
}

/** Loads the OCR models ahead of the first request. */
export function warmUp(weights: AnalysisContext['weights']): Promise<void> {
  return withOcr(weights, async () => undefined);
}
