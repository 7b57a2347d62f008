import type { Box } from '../page/box.ts';
import type { DrawnMark } from './drawn-marks.ts';
import type { ModelFormat } from './save-formats.ts';

export const DEPTHS = ['ocr', 'extract', 'summary', 'detailed'] as const;
export const IMAGE_TYPES = ['auto', 'screenshot', 'photo', 'document', 'chart', 'handwriting'] as const;
export const OUTPUT_FORMATS = ['auto', 'text', 'markdown', 'list', 'table', 'json'] as const;
export const KINDS = ['read', 'outline', 'ask', 'engine-test', 'save', 'compare', 'question'] as const;
/** Most urgent first. `ahead` is a read that nobody has asked for yet: it warms the memory and leaves no result. */
export const PRIORITIES = ['high', 'normal', 'low', 'ahead'] as const;

export type Depth = (typeof DEPTHS)[number];
export type ImageType = (typeof IMAGE_TYPES)[number];
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];
export type Kind = (typeof KINDS)[number];
export type Priority = (typeof PRIORITIES)[number];

export const MAX_SOURCE_BYTES = 1024 * 1024 * 1024;
export const MAX_REQUEST_BYTES = 1024 * 1024;

/** A request as written. What it leaves out comes from the defaults and the settings. */
export interface RequestFields {
  kind?: Kind;
  file?: string;
  /** What to call the source in the answer, where `file` is only a copy. */
  name?: string;
  /** The earlier file of a `compare`, whose `file` is the later one. */
  before?: string;
  imageType?: ImageType;
  depth?: Depth;
  /** At depth `ocr`, answer at `detailed` instead where the picture or the focus calls for it. */
  deepen?: boolean;
  /** What matters most, or what a `question` asks. */
  focus?: string;
  context?: string;
  outputFormat?: OutputFormat;
  /** Such as `1-3,7`. */
  pages?: string;
  /** The task of an `ask`. */
  text?: string;
  engine?: string;
  /** In the pixels of the page, as a result's `width` and `height` give them. */
  region?: Box;
  /** What the user drew on the first page, in its pixels. */
  marks?: DrawnMark[];
  forceOcr?: boolean;
  noCache?: boolean;
  priority?: Priority;
  /** With no `pages`, a document longer than this answers with its outline. */
  outlineOver?: number;
  /** Refuse to read more pages than this. */
  maxPages?: number;
  /** The full path of a folder for a picture of each stage of perception. */
  trace?: string;
  /** The format of a `save`. */
  saveAs?: ModelFormat;
}

type Defaulted = 'kind' | 'imageType' | 'depth' | 'outputFormat' | 'forceOcr' | 'noCache' | 'priority';
export type AnalysisRequest = RequestFields & Required<Pick<RequestFields, Defaulted>>;

export function withDefaults(fields: RequestFields, depth: Depth): AnalysisRequest {
  return {
    ...fields,
    kind: fields.kind ?? 'read',
    imageType: fields.imageType ?? 'auto',
    // A question is answered from the key data, and in one form.
    depth: fields.kind === 'question' ? 'extract' : (fields.depth ?? depth),
    outputFormat: fields.kind === 'question' ? 'auto' : (fields.outputFormat ?? 'auto'),
    forceOcr: fields.forceOcr ?? false,
    noCache: fields.noCache ?? false,
    priority: fields.priority ?? 'normal',
  };
}

export function needsFile(fields: RequestFields): boolean {
  return fields.kind !== 'ask' && fields.kind !== 'engine-test';
}
