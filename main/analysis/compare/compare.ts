/** The answer to a request of kind `compare`. */
import type { Notice } from '../../page/notice.ts';
import { splitWhere } from '../../page/statistics.ts';
import { linesOf } from '../../page/tree.ts';
import type { Change } from '../../protocol/change.ts';
import { errorFrom, SightbridgeError } from '../../protocol/errors.ts';
import { isUnplaced, type ReadPage } from '../../protocol/page-result.ts';
import type { AnalysisRequest } from '../../protocol/request.ts';
import type { Answer } from '../../protocol/result.ts';
import type { OpenSource } from '../../reading/open-source.ts';
import { readDocument, type StoredReading, toSourceReading } from '../../reading/read-document.ts';
import type { SourceReading } from '../../reading/source-reading.ts';
import { writeChanges } from '../../writers/changes.ts';
import { writePage } from '../../writers/page-text.ts';
import { writePages } from '../../writers/pages.ts';
import { diffLines } from '../../writers/text-diff.ts';
import { INSTRUCTIONS_NOTICE, readsAsInstructions } from '../checks/instructions.ts';
import type { AnalysisContext } from '../context.ts';
import { verbatimAnswer } from '../verbatim-answer.ts';
import { comparePages, type Comparison } from './changes.ts';
import { type Pair, SIDE_NAMES, type SideName } from './screen.ts';

const MOST_PAGES = 20;
/** Of one page. Matching more lines takes too long, and a list of their changes would not be read. */
const MOST_LINES = 5000;
/** What the text lacks says nothing against a comparison of pixels. */
const BESIDE_THE_POINT = ['no_text', 'blank', 'wordless_picture'];

/** A part that could not be read would look removed, so it fails the whole. */
async function readSide(
  side: SideName,
  request: AnalysisRequest,
  source: OpenSource,
  context: AnalysisContext,
): Promise<SourceReading> {
  try {
    const stored = await context.cache.get<StoredReading>(source.keyOf('reading', request.pages));
    const { format, pageCount } = stored ?? (await context.turn('open', () => source.document()));
    if (pageCount > MOST_PAGES && !request.pages && format !== 'animation') {
      const message = `It has ${pageCount} pages, and at most ${MOST_PAGES} are compared.`;
      throw new SightbridgeError('too_many_pages', message, 'Compare screenshots, or read its pages with `look`.');
    }
    const reading = stored
      ? toSourceReading(stored, source, true)
      : await readDocument({ ...request, maxPages: MOST_PAGES }, source, context, () => {});
    const { error } = verbatimAnswer(reading);
    if (error) throw errorFrom(error);
    return reading;
  } catch (error) {
    if (!(error instanceof SightbridgeError) || error.code === 'cancelled') throw error;
    throw new SightbridgeError(error.code, `The "${side}" file: ${error.message}`, error.fix);
  }
}

function diffOf(before: string, after: string): string[] {
  const lines = diffLines(before, after);
  if (lines) return lines;
  throw new SightbridgeError('too_different', 'Thousands of lines differ.', 'Read them one by one with `look`.');
}

/** Of pages whose text has no places, or that only one source has. */
function ofTextAlone(before?: ReadPage, after?: ReadPage): Change[] {
  const lines = diffOf(before ? writePage(before) : '', after ? writePage(after) : '');
  const isChanged = (line: string): boolean => /^[-+]/.test(line);
  return splitWhere(lines, (a, b) => !isChanged(a) || !isChanged(b)).flatMap((run): Change[] => {
    const [from, to] = ['-', '+'].map((sign) =>
      run
        .filter((line) => line.startsWith(sign))
        .map((line) => line.slice(1).trim())
        .join(' '),
    );
    if (from && to) return [{ change: 'text', text: from, differences: [{ property: 'text', from, to }] }];
    return from || to ? [{ change: from ? 'removed' : 'added', text: from || to }] : [];
  });
}

async function compareAt(place: number, readings: Pair<SourceReading>, context: AnalysisContext): Promise<Comparison> {
  const pages = { before: readings.before.pages[place], after: readings.after.pages[place] };
  if (Object.values(pages).some((page) => !page || isUnplaced(page) || linesOf(page).length > MOST_LINES))
    return { changes: ofTextAlone(pages.before, pages.after), scale: 1, ofTextAlone: true };
  for (const side of SIDE_NAMES)
    if (!pages[side].background) pages[side] = await readings[side].withPixelsSeen(pages[side], context);
  return context.turn(`comparison of page ${place + 1}`, async () => {
    const [was] = await readings.before.pictures(pages.before.number);
    const [is] = await readings.after.pictures(pages.after.number);
    // A huge page is drawn smaller than its boxes say, and a region without the rest.
    const whole = (pixels: typeof was, { width }: ReadPage): typeof was | undefined =>
      pixels.width === width ? pixels : undefined;
    return comparePages(
      { page: pages.before, pixels: whole(was, pages.before) },
      { page: pages.after, pixels: whole(is, pages.after) },
      context.pause,
    );
  });
}

function remarksOn({ before, after }: Pair<SourceReading>, comparisons: Comparison[]): string[] {
  const [was, is] = [before, after].map(({ pages: [{ width, height }] }) => `${width} × ${height}`);
  const { scale } = comparisons[0];
  return [
    was !== is && `The picture was ${was} pixels, and is ${is}.`,
    scale !== 1 &&
      `It was captured at ${scale.toFixed(2)} times the scale, and its boxes are given at the first one's.`,
    comparisons.some((one) => one.ofTextAlone) &&
      'Where text has no places, or there is too much of it, only text was compared.',
  ].filter((remark) => typeof remark === 'string');
}

export async function compareSources(
  request: AnalysisRequest,
  sources: Pair<OpenSource>,
  context: AnalysisContext,
): Promise<Answer> {
  if (request.region)
    throw new SightbridgeError('bad_request', 'Only whole pages are compared.', 'Leave the region out.');
  // Our clients have asked for the first to be read already, so by now it is in the cache.
  const after = await readSide('after', request, sources.after, context);
  const before = await readSide('before', request, sources.before, context);
  const count = Math.max(before.pages.length, after.pages.length);
  const comparisons: Comparison[] = [];
  for (let place = 0; place < count; place++) comparisons.push(await compareAt(place, { before, after }, context));
  const changes = comparisons.flatMap((comparison, place) =>
    comparison.changes.map((change) =>
      count > 1 ? { ...change, page: (after.pages[place] ?? before.pages[place]).number } : change,
    ),
  );
  const [earlier, later] = [before, after].map(({ pages }) => writePages(pages));
  const isReworded = changes.some(({ change }) => change === 'text');
  const ofBefore = before.notices
    .filter(({ message }) => !after.notices.some((notice) => notice.message === message))
    .map((notice): Notice => ({ ...notice, message: `The "before" file: ${notice.message}` }));
  const ofOrders = [earlier, later].some(readsAsInstructions) ? [INSTRUCTIONS_NOTICE] : [];
  return {
    ...verbatimAnswer(after),
    text: writeChanges(changes, remarksOn({ before, after }, comparisons), isReworded ? diffOf(earlier, later) : []),
    changes,
    cached: before.cached && after.cached,
    notices: [...ofOrders, ...after.notices, ...ofBefore].filter(({ code }) => !BESIDE_THE_POINT.includes(code)),
  };
}
