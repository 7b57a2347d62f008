/** Puts prompts together: the files in resources/prompts first, and what belongs to one request last. */
import { readFileSync } from 'node:fs';
import type { Prompt } from '../../engines/vision-engine.ts';
import type { EncodedPicture } from '../../page/pixels.ts';
import { resourcePath } from '../../protocol/install.ts';
import type { AnalysisRequest, OutputFormat } from '../../protocol/request.ts';
import type { Settings } from '../../protocol/settings.ts';
import type { ModelView } from '../../reading/model-views.ts';

const FORMATS: Record<OutputFormat, string | undefined> = {
  auto: undefined,
  text: 'Format: plain text, without Markdown.',
  markdown: 'Format: Markdown.',
  list: 'Format: a bulleted list.',
  table: 'Format: Markdown tables.',
  json: 'Format: one JSON value and nothing else, with copied values as strings.',
};

export function promptFile(name: string): string {
  return readFileSync(resourcePath('prompts', `${name}.md`), 'utf8').trim();
}

/** The language that the user wrote in, else the one that they chose, else their system's. */
function languageOf({ focus = '', context = '' }: AnalysisRequest, { language }: Settings): string {
  const written = focus + context;
  if (/\p{Script=Han}/u.test(written) && !/[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(written)) return 'Chinese';
  if (language === 'auto' && written) return `that of the ${focus ? 'focus' : 'context'} below`;
  const locale = new Intl.Locale(language === 'auto' ? Intl.DateTimeFormat().resolvedOptions().locale : language);
  return new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(locale.language ?? 'en') ?? 'English';
}

/** Without settings, the language is left to the prompt file. */
function instructionsOf(request: AnalysisRequest, settings?: Settings): string[] {
  return [
    FORMATS[request.outputFormat],
    settings && request.depth !== 'ocr' && `Language of your own words: ${languageOf(request, settings)}.`,
    request.focus && `Focus: ${request.focus}`,
    request.context && `Context: ${request.context}`,
  ].filter((line): line is string => Boolean(line));
}

function captionsOf(views: ModelView[], paged: boolean): string[] {
  const captions = views.map(({ page, caption }) =>
    [paged && `page ${page.number}`, caption].filter(Boolean).join(', '),
  );
  if (captions.every((caption) => !caption)) return ['Read the attached image.'];
  return [
    'Read the attached images.',
    ...captions.map((caption, index) => `Image ${index + 1} is ${caption}.`),
    ...(new Set(views.map((view) => view.page)).size > 1 ? ['Give the page of each point, as (page N).'] : []),
  ];
}

export function readingPrompt(
  request: AnalysisRequest,
  settings: Settings,
  views: ModelView[],
  paged: boolean,
): Prompt {
  return {
    system: ['common', `depths/${request.depth}`, `images/${request.imageType}`].map(promptFile).join('\n\n'),
    text: [...captionsOf(views, paged), ...instructionsOf(request, settings)].join('\n'),
    pictures: views.map((view) => view.picture),
  };
}

/** For words that go beside the built-in answer. A `plain` one is for a model that instructions only confuse. */
export function additionPrompt(
  request: AnalysisRequest,
  settings: Settings,
  picture: EncodedPicture,
  plain: boolean = false,
): Prompt {
  const isQuestion = request.kind === 'question';
  const length = request.depth === 'detailed' ? 'one paragraph' : 'two sentences';
  const task = isQuestion ? 'The question is the focus below.' : `Describe this image in ${length}.`;
  if (plain) return { system: '', text: (isQuestion && request.focus) || task, pictures: [picture] };
  const text = [task, ...instructionsOf({ ...request, outputFormat: 'text' }, settings)].join('\n');
  return { system: promptFile(isQuestion ? 'question' : 'describe'), text, pictures: [picture] };
}

export function closingPrompt(request: AnalysisRequest, settings: Settings, notes: string): Prompt {
  // Below other depths' parts, the summary is prose whatever their format.
  const instructions = instructionsOf(
    request.depth === 'summary' ? request : { ...request, outputFormat: 'auto' },
    settings,
  );
  const text = [`<notes>\n${notes.replace(/<(?=\/?notes)/gi, '&lt;')}\n</notes>`, ...instructions].join('\n');
  return { system: promptFile('closing-summary'), text, pictures: [] };
}

export function askingPrompt(request: AnalysisRequest): Prompt {
  return { system: promptFile('ask'), text: [request.text, ...instructionsOf(request)].join('\n\n'), pictures: [] };
}
