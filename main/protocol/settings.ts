import * as z from 'zod/mini';
import { SightbridgeError } from './errors.ts';
import { type Depth, DEPTHS } from './request.ts';

export const SETTINGS_VERSION = 1;
export const BUILTIN_ENGINE = 'builtin';
export const ENGINE_KINDS = ['openai', 'anthropic', 'cli'] as const;
export const AGENT_CLIS = ['claude', 'codebuddy', 'codex'] as const;
export const WATCH_MODES = ['hotkey', 'automatic', 'paused'] as const;
/** The least and the most that each limit of an engine may be. */
export const ENGINE_LIMITS = { timeoutSeconds: [1, 7200], maxTokens: [64, 200_000], maxSide: [256, 3000] } as const;

function wholeNumber(least: number, most: number): z.ZodMiniNumberFormat {
  const error = `a whole number from ${least} to ${most}`;
  return z.int({ error }).check(z.gte(least, { error }), z.lte(most, { error }));
}

function oneOf<const Values extends readonly string[]>(values: Values): z.ZodMiniType<Values[number]> {
  return z.enum(values, { error: `one of ${values.join(', ')}` });
}

const words = z.string({ error: 'text' });
const keys = words.check(z.minLength(1, { error: 'a key combination' }));
const yesOrNo = z.boolean({ error: 'true or false' });

const engineSchema = z.object(
  {
    /** `local` is made only by `models add`. */
    kind: oneOf([...ENGINE_KINDS, 'local']),
    model: words.check(z.minLength(1, { error: 'the name of a model' })),
    url: z.optional(words),
    /** The variable that holds the key. The key itself is never in the settings. */
    keyEnv: z.optional(words),
    keyInKeychain: z.optional(yesOrNo),
    /** For `cli`: which agent it is, and its program where that is not the usual name on PATH. */
    client: z.optional(oneOf(AGENT_CLIS)),
    command: z.optional(words),
    maxSide: z.optional(wholeNumber(...ENGINE_LIMITS.maxSide)),
    maxTokens: z.optional(wholeNumber(...ENGINE_LIMITS.maxTokens)),
    timeoutSeconds: z.optional(wholeNumber(...ENGINE_LIMITS.timeoutSeconds)),
    /** For `local`: the user takes its descriptions as rough ones, whether or not it passes the sight test. */
    rough: z.optional(yesOrNo),
    /** The `engineIdentity` that the user allowed to receive images off this machine. */
    allowed: z.optional(words),
  },
  { error: 'an engine' },
);

const settingsSchema = z.object(
  {
    depth: z._default(oneOf(DEPTHS), 'ocr'),
    engine: z._default(words, BUILTIN_ENGINE),
    ocrEngine: z._default(words, BUILTIN_ENGINE),
    engines: z._default(z.record(z.string(), engineSchema, { error: 'engines by name' }), {}),
    weightsFolder: z._default(words, ''),
    handOverCharacters: z._default(wholeNumber(100, 10_000_000), 3000),
    timeoutSeconds: z._default(wholeNumber(1, 86_400), 90),
    hotkey: z._default(keys, 'CommandOrControl+Shift+9'),
    captureHotkey: z._default(keys, 'CommandOrControl+Shift+8'),
    mode: z._default(oneOf(WATCH_MODES), 'hotkey'),
    automaticReplacesClipboard: z._default(yesOrNo, false),
    clipboardFormat: z._default(oneOf(['agent', 'plain']), 'agent'),
    historyDays: z._default(wholeNumber(1, 36_500), 30),
    historyMegabytes: z._default(wholeNumber(1, 1_000_000), 2000),
    idleExitSeconds: z._default(wholeNumber(1, 31_536_000), 3600),
    modelIdleSeconds: z._default(wholeNumber(1, 86_400), 120),
    stallSeconds: z._default(wholeNumber(2, 3600), 60),
    launchAtLogin: z._default(yesOrNo, false),
    language: z._default(oneOf(['auto', 'en', 'zh-CN']), 'auto'),
    theme: z._default(oneOf(['auto', 'light', 'dark']), 'auto'),
    firstRunDone: z._default(yesOrNo, false),
    agentPlugin: z._default(oneOf(['auto', 'on', 'off']), 'auto'),
    agentDepth: z._default(oneOf(['auto', ...DEPTHS]), 'auto'),
  },
  { error: 'a JSON object' },
);

export type EngineSettings = z.infer<typeof engineSchema>;
/** An engine that the user describes, unlike a model from `models add`. */
export type DescribedKind = (typeof ENGINE_KINDS)[number];
export type Settings = z.infer<typeof settingsSchema>;
export type SettingName = keyof Settings;

export const DEFAULT_SETTINGS: Settings = settingsSchema.parse({});

/** Checks stored or changed settings, and fills in the defaults. */
export function parseSettings(stored: unknown): Settings {
  const parsed = settingsSchema.safeParse(stored);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const subject = path.join('.') || 'The settings';
  throw new SightbridgeError('bad_setting', `${subject} must be ${message}.`, `Set it to ${message}.`);
}

export function engineForDepth(settings: Settings, depth: Depth): string {
  return depth === 'ocr' ? settings.ocrEngine : settings.engine;
}

/** Whether the engine is a model from `models add`, which only adds to the built-in engine's answers. */
export const isLocalModel = ({ engines }: Settings, name: string): boolean => engines[name]?.kind === 'local';

/** Where an engine sends images and who reads them. Permission and the sight test hold for one identity only. */
export function engineIdentity(engine: EngineSettings): string {
  return JSON.stringify([engine.kind, engine.model, engine.url ?? '', engine.client ?? '', engine.command ?? '']);
}
