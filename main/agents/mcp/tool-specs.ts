/** The tools as a model reads about them. */
import * as z from 'zod';
import { DEPTHS, IMAGE_TYPES, OUTPUT_FORMATS } from '../../protocol/request.ts';
import { PAGE_RULES } from '../policy.ts';

const annotations = { readOnlyHint: true, openWorldHint: false };
const text = (description: string): z.ZodOptional<z.ZodString> => z.string().optional().describe(description);

const depth = z
  .enum(DEPTHS)
  .optional()
  .describe(
    'ocr: every character. extract: errors, paths, numbers, tables. summary: the gist. detailed: layout, text and visuals.',
  );
const focus = text('What you want to know from it.');
const password = text('For a protected PDF. It is not stored.');
const limit = z
  .int()
  .min(100)
  .optional()
  .describe('How many characters to return, if the usual few thousand are too few.');

export const LOOK = {
  title: 'Read an image or PDF',
  description:
    'Reads a screenshot, photo, PDF, notebook, or Word, PowerPoint or OFD file, and returns its text. With no path, it reads the image that the user ' +
    `has copied to the clipboard. A document of more than ${PAGE_RULES.outlineOver} pages returns its outline unless you give ` +
    `a focus, which finds the matching passages even in a scan, or pages, of which one call reads at most ${PAGE_RULES.maxPages}. Long text comes as its beginning; \`result\` has the rest.`,
  // Strict, because a misspelt `path` would otherwise read the clipboard.
  inputSchema: z.strictObject({
    path: text('A local file, best as an absolute path. Not a URL. Leave it out for the clipboard.'),
    depth,
    focus,
    context: text('What the source is, if you know.'),
    pages: z.union([z.string(), z.int()]).optional().describe('Such as "1-3,7".'),
    image_type: z.enum(IMAGE_TYPES).optional(),
    output_format: z.enum(OUTPUT_FORMATS).optional(),
    force_ocr: z.boolean().optional().describe("Ignore a PDF's text layer, where that is garbled."),
    password,
  }),
  annotations,
};

export const LOOK_CLOSER = {
  title: 'Look closer at an earlier source',
  description:
    'Reads one part of an earlier source again, to check a doubtful word or a small detail. Give `around` or `region`.',
  inputSchema: z.strictObject({
    id: z.string().describe("The earlier answer's ID."),
    around: text('Words from one line of that answer. The first line that holds them is read, with its surroundings.'),
    region: text('"x,y,width,height" in the pixels of the page. `result` with `positions` gives the boxes of lines.'),
    page: z.int().min(1).optional().describe('For a document of several pages.'),
    depth,
    focus,
    password,
  }),
  annotations,
};

export const ASK_ABOUT = {
  title: 'Ask about an earlier picture',
  description:
    'Answers a question about a picture that was read before, or about a part of it, without sending it again. ' +
    "Text, values, colours and sizes are measured; the user's vision model, if there is one, adds its own answer.",
  inputSchema: z.strictObject({
    question: z.string().describe('Use words that are in the picture where you can.'),
    id: text("The earlier answer's ID. Leave it out for the latest."),
    ...LOOK_CLOSER.inputSchema.pick({ around: true, region: true, page: true, password: true }).shape,
  }),
  annotations,
};

export const OUTLINE = {
  title: "Get a document's outline",
  description:
    "Gives a PDF's page count, contents and scanned pages without reading it all. Use it to choose pages for `look`.",
  inputSchema: z.strictObject({
    path: z.string().describe('A local file.'),
    focus: text('Words to search for. The matching pages are listed, among those whose text is known.'),
    password,
  }),
  annotations,
};

export const RESULT = {
  title: 'Fetch an earlier answer',
  description:
    'Fetches an earlier answer, the rest of a long one, or one that was still running. With no ID it gives the latest, ' +
    'which may be one that the user made with the hotkey.',
  inputSchema: z.strictObject({
    id: text("From an answer's status."),
    offset: z
      .int()
      .min(0)
      .optional()
      .describe('How many characters to skip: the total that you have been shown so far.'),
    limit,
    positions: z.boolean().optional().describe('List each line with its box in pixels.'),
  }),
  annotations,
};

export const COMPARE = {
  title: 'Compare two screenshots',
  description:
    'Lists what changed between two screenshots, by element and in pixels: text, position, size, colour and state. ' +
    'Use it to check a change to a UI. Changed text also comes as a unified diff.',
  inputSchema: z.strictObject({
    before: z.string().describe('A local file, or the ID of an earlier answer.'),
    after: z.string().describe('A local file, or the ID of an earlier answer.'),
    limit,
  }),
  annotations,
};

export type Input<Spec extends { inputSchema: z.ZodType }> = z.infer<Spec['inputSchema']>;
