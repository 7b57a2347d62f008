/** A vision model's answer at a depth, checked against the built-in reading, which also stands in where it fails. */
import type { Notice } from '../../page/notice.ts';
import { isUnplaced, type PageResult, type ReadPage } from '../../protocol/page-result.ts';
import type { AnalysisRequest } from '../../protocol/request.ts';
import type { Answer } from '../../protocol/result.ts';
import type { SourceReading } from '../../reading/source-reading.ts';
import { writePage } from '../../writers/page-text.ts';
import { crossCheck } from '../checks/cross-check.ts';
import type { AnalysisContext } from '../context.ts';
import { verbatimAnswer } from '../verbatim-answer.ts';
import { closingSummary } from './closing-summary.ts';
import { Consultation } from './consultation.ts';
import { ModelReader, type Part } from './model-reader.ts';
import { closingPrompt } from './prompts.ts';
import { joinSections, type Section, sectionsAsJson } from './sections.ts';

/** A longer document gets a summary below its parts. */
const LONG_DOCUMENT_PAGES = 20;
/** These advise on a reading by OCR, which the model's has replaced. */
const NOTICES_OF_OCR = ['no_text'];

const numbersOf = (pages: ReadPage[]): number[] => pages.map((page) => page.number);
const sectionOf = ({ pages, text }: Part): Section => ({ pages: numbersOf(pages), text });

/** The built-in engine's answer at the depth that was asked for, for all pages or some. */
type Offline = (pages?: ReadPage[]) => Promise<Answer>;

async function builtinSection(page: ReadPage, offline: Offline): Promise<Section> {
  const text = writePage(page) && (await offline([page])).text;
  return {
    pages: [page.number],
    text: text || (page.method === 'failed' ? '[This page could not be read.]' : '[No text.]'),
    builtin: true,
  };
}

export function standInNotice(engine: string, pages?: number[]): Notice {
  const message = `${engine} gave no usable answer, so this is the built-in engine's, which cannot tell what a picture shows.`;
  return { code: 'builtin_instead', message, fix: 'Do not guess at what the text does not say.', pages };
}

function unrelatedNotices(parts: Part[], paged: boolean): Notice[] {
  const pages = [...new Set(parts.filter((part) => part.unrelated).flatMap((part) => numbersOf(part.pages)))];
  if (pages.length === 0) return [];
  return [
    {
      code: 'unrelated_answer',
      message: "The model's answer has nothing in common with the text that OCR found, so it may be invented.",
      fix: 'Do not rely on it. Read the source with --depth ocr --engine builtin.',
      pages: paged ? pages : undefined,
    },
  ];
}

/** OCR's doubts do not apply to the model's words: a word that both read alike is confirmed, and others are named. */
function readByModel(page: PageResult, parts: Part[], request: AnalysisRequest): PageResult {
  const own = parts.filter((part) => numbersOf(part.pages).includes(page.number));
  if (own.length === 0 || isUnplaced(page)) return page;
  const text = request.depth === 'ocr' ? own.map((part) => part.text).join('\n') : page.text;
  return {
    ...page,
    method: 'vision',
    text,
    elements: undefined,
    lines: page.lines?.map((line) => ({ ...line, doubtful: [] })),
  };
}

async function summaryOf(
  parts: Part[],
  request: AnalysisRequest,
  reading: SourceReading,
  reader: ModelReader,
  model: Consultation,
  context: AnalysisContext,
): Promise<string | undefined> {
  const wanted = request.depth === 'summary' || (request.depth !== 'ocr' && reading.pages.length > LONG_DOCUMENT_PAGES);
  if (!wanted || parts.length === 1 || reader.failure) return undefined;
  try {
    const { capacity } = await model.open();
    return await closingSummary(
      parts.map(sectionOf),
      reading.pageCount > 1,
      capacity.characters,
      async (notes) => (await reader.consult(closingPrompt(request, context.settings, notes), notes)).text,
    );
  } catch (error) {
    reader.failure = model.failureFrom(error);
    return undefined;
  }
}

async function sectionsOf(
  parts: Part[],
  summary: string | undefined,
  request: AnalysisRequest,
  reading: SourceReading,
  offline: Offline,
): Promise<Section[]> {
  const shown = new Set(parts.flatMap((part) => part.pages));
  const isSummary = request.depth === 'summary';
  if (isSummary && summary) return [{ pages: numbersOf([...shown]), text: summary }];
  const others = reading.pages.filter((page) => !shown.has(page) && (writePage(page) || !isSummary));
  const sections = parts.map(sectionOf);
  for (const page of others) sections.push(await builtinSection(page, offline));
  sections.sort((a, b) => a.pages[0] - b.pages[0]);
  return summary ? [...sections, { pages: [], text: summary }] : sections;
}

export async function visionAnswer(
  engine: string,
  request: AnalysisRequest,
  reading: SourceReading,
  context: AnalysisContext,
  offline: Offline,
): Promise<Answer> {
  const model = new Consultation(engine, context);
  const verbatim = verbatimAnswer(reading);
  const pagesTotal = reading.pages.length;
  context.onProgress({ pagesDone: pagesTotal, pagesTotal, waitingFor: engine, text: () => verbatim.text });

  const reader = new ModelReader(request, reading, model, context);
  await reader.read();
  // Half a page from the model would hide that the other half is missing.
  const parts = reader.parts.filter((part) => part.pages.some((page) => !reader.unread.has(page)));
  if (parts.length === 0) {
    const standIn = await offline();
    if (!reader.failure) return standIn;
    return { ...standIn, ...model.standIn(reader.failure), notices: [standInNotice(engine), ...standIn.notices] };
  }

  const summary = await summaryOf(parts, request, reading, reader, model, context);
  const paged = reading.pageCount > 1;
  const sections = await sectionsOf(parts, summary, request, reading, offline);
  // Of a notebook, a Word document or a slide, the model sees only the pictures.
  for (const page of reading.pages.filter(
    (each) => isUnplaced(each) && parts.some((part) => part.pages.includes(each)),
  )) {
    const own = { pages: [page.number], text: `${(await offline([page])).text}\n\n## Pictures`, builtin: true };
    sections.splice(
      Math.max(
        0,
        sections.findIndex((section) => section.pages.includes(page.number)),
      ),
      0,
      own,
    );
  }
  const text =
    request.outputFormat === 'json'
      ? sectionsAsJson(sections)
      : joinSections(sections, pagesTotal > 1 && sections.length > 1);
  const claims = sections
    .filter((section) => !section.builtin)
    .map((section) => {
      const about = reading.pages.filter((page) => section.pages.length === 0 || section.pages.includes(page.number));
      return { answer: section.text, source: about.map(writePage).join('\n') };
    });
  const error = reader.failure ?? verbatim.error;
  return {
    ...model.answer({ status: error ? 'partial' : 'done', text, error }),
    pages: verbatim.pages.map((page) => readByModel(page, parts, request)),
    pageCount: reading.pageCount,
    cached: !error && !model.usage,
    notices: [
      ...(reader.unread.size > 0 ? [standInNotice(engine, numbersOf([...reader.unread]))] : []),
      ...unrelatedNotices(parts, paged),
      ...crossCheck(claims),
      ...verbatim.notices.filter(({ code }) => !NOTICES_OF_OCR.includes(code)),
    ],
  };
}
