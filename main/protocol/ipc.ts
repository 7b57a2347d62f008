/** Everything that passes between the app and its window. A call without a handler or a reply type does not compile. */
import * as z from 'zod/mini';
import type { Box } from '../page/box.ts';
import type { Failure } from './errors.ts';
import type {
  AgentsState,
  AppState,
  HistoryEntry,
  LocalServer,
  PageShape,
  ReadingSummary,
  Route,
} from './ipc-state.ts';
import { DEPTHS } from './request.ts';
import type { PlacedWords, ResultView, ShownWord } from './result-view.ts';
import type { Result } from './result.ts';
import { SAVE_FORMATS } from './save-formats.ts';
import { AGENT_CLIS, ENGINE_KINDS } from './settings.ts';

export const WINDOW_ORIGIN = 'sightbridge://app';
/** A dropped file passes through the window's memory; one that is opened does not. */
export const MAX_DROP_MEGABYTES = 256;

const nothing = z.undefined();
const text = z.string().check(z.maxLength(4000));
const id = z.string().check(z.regex(/^(?!\.)[^/\\\0]{1,200}$/));
const count = z.int().check(z.gte(0));
const box = z.strictObject({ x: count, y: count, width: count, height: count });
/** `page` counts the pages of the result from 0, and offsets are in the text that is shown with it. */
const onPage = { id, page: count };
const excerpt = { ...onPage, start: count, end: count };
const readOptions = { depth: z.enum(DEPTHS), focus: z.optional(text), pages: z.optional(text) };

/** The settings that the window sets directly. Their values are checked by the schema of the settings. */
const WINDOW_SETTINGS = [
  'depth',
  'engine',
  'ocrEngine',
  'hotkey',
  'captureHotkey',
  'mode',
  'automaticReplacesClipboard',
  'clipboardFormat',
  'historyDays',
  'launchAtLogin',
  'language',
  'theme',
  'firstRunDone',
] as const;

export const CALL_SCHEMAS = {
  getState: nothing,
  changeSettings: z.partialRecord(z.enum(WINDOW_SETTINGS), z.union([text, z.number(), z.boolean()])),
  suspendHotkey: z.boolean(),
  openScreenPermission: nothing,
  startBridge: nothing,
  restoreImage: nothing,
  openResultsFolder: nothing,
  quit: nothing,

  readFile: z.strictObject({ ...readOptions, name: text, bytes: z.instanceof(Uint8Array) }),
  openFiles: z.strictObject(readOptions),
  readClipboard: z.strictObject(readOptions),
  readSample: nothing,
  readAgain: z.strictObject({
    ...readOptions,
    id,
    password: z.optional(text),
    region: z.optional(box),
  }),
  cancelJob: id,

  listHistory: z.strictObject({ search: text, limit: z.int().check(z.gte(1)) }),
  listReadings: id,
  changeEntry: z.strictObject({ id, title: z.optional(text), pinned: z.optional(z.boolean()) }),
  getResult: z.strictObject({ ...onPage, characters: count }),
  listMarkedWords: id,
  findInResult: z.strictObject({ id, search: text }),
  getWord: z.strictObject(excerpt),
  correctWord: z.strictObject({ ...excerpt, shown: text, text: text.check(z.regex(/^[^\p{Cc}]*\S[^\p{Cc}]*$/u)) }),
  placeWords: z.strictObject({ ...onPage, box }),
  copyResult: z.strictObject({ id, format: z.enum(['agent', 'plain', 'joined']) }),
  copyBlock: z.strictObject({ ...onPage, start: count }),
  copyChart: z.strictObject({ ...onPage, chart: count }),
  copyWords: z.strictObject({ ...onPage, box }),
  saveResult: z.strictObject({ id, format: z.enum(SAVE_FORMATS), password: z.optional(text) }),
  deleteSource: id,
  clearHistory: nothing,

  addEngine: z.strictObject({
    name: text,
    kind: z.enum(ENGINE_KINDS),
    model: text,
    url: z.optional(text),
    key: z.optional(text),
    keyEnv: z.optional(text),
    client: z.optional(z.enum(AGENT_CLIS)),
    command: z.optional(text),
    timeoutSeconds: z.optional(z.int()),
    maxTokens: z.optional(z.int()),
    maxSide: z.optional(z.int()),
  }),
  removeEngine: text,
  allowEngine: z.strictObject({ name: text, allowed: z.boolean() }),
  testEngine: text,
  findServers: nothing,
  addVisionModel: z.strictObject({ name: text, fromFolder: z.boolean(), mirror: text }),
  cancelVisionModel: text,
  removeVisionModel: text,
  askQuestion: z.strictObject({ id, question: text, password: z.optional(text) }),
  getAnswer: id,

  getAgents: nothing,
  setAgentInstalled: z.strictObject({ name: text, installed: z.boolean() }),
  setCommandInstalled: z.boolean(),
  copyMcpEntry: nothing,
};

/** The IDs of the requests that were made, and why the others could not be. */
export interface Started {
  ids: string[];
  failures: Failure[];
}

/** The calls that are not listed reply with nothing. */
interface Replies {
  getState: AppState;
  readFile: Started;
  openFiles: Started;
  readClipboard: Started;
  readSample: Started;
  readAgain: Started;
  listHistory: HistoryEntry[];
  listReadings: ReadingSummary[];
  getResult: ResultView | undefined;
  /** The doubtful and the corrected ones. */
  listMarkedWords: ShownWord[];
  /** A match has a part on each page that it touches. */
  findInResult: PlacedWords[][];
  getWord: ShownWord;
  placeWords: Box[];
  /** False where the user chose no file. */
  saveResult: boolean;
  /** Why the engine failed its sight test, if it did. */
  testEngine: Failure | undefined;
  findServers: LocalServer[];
  /** The ID of the request. */
  askQuestion: string;
  getAnswer: Pick<Result, 'text' | 'notices' | 'error'> | undefined;
  getAgents: AgentsState;
}

export type CallName = keyof typeof CALL_SCHEMAS;
export type CallInput<Name extends CallName> = z.infer<(typeof CALL_SCHEMAS)[Name]>;
export type CallOutput<Name extends CallName> = Name extends keyof Replies ? Replies[Name] : void;
export type ReadOptions = CallInput<'openFiles'>;
/** Failures cross as values, because an Error loses its fields on the way. */
export type Reply<Value> = { value: Value } | { failure: Failure };

export const CALL_NAMES = Object.keys(CALL_SCHEMAS) as CallName[];

export interface Events {
  state: AppState;
  history: undefined;
  navigate: Route;
}

export const channelOf = (name: CallName | keyof Events): string => `sightbridge:${name}`;

/** What the preload script gives the page as `window.sightbridge`. */
export interface WindowApi {
  calls: { [Name in CallName]: (input: CallInput<Name>) => Promise<Reply<CallOutput<Name>>> };
  /** Each gives the function that unsubscribes. */
  events: { [Name in keyof Events]: (listener: (value: Events[Name]) => void) => () => void };
}

export const LONGEST_PREVIEW_SIDE = 16_000;

/** The longer side grows with the page's proportions, or a long screenshot would be a blur. */
const PREVIEW_SIDES = {
  thumbnail: (proportion: number): number => Math.min(96 * proportion, 2400),
  page: (proportion: number): number => Math.min(2000 * Math.sqrt(proportion) + 200 * proportion, LONGEST_PREVIEW_SIDE),
};

export function previewUrl(
  resultId: string,
  { number, width = 1, height = 1 }: PageShape,
  size: keyof typeof PREVIEW_SIDES,
): string {
  const side = Math.round(PREVIEW_SIDES[size](Math.max(width / height, height / width)));
  return `${WINDOW_ORIGIN}/preview?${new URLSearchParams({ id: resultId, page: String(number), side: String(side) })}`;
}
