/** How each agent CLI is told to look without tools, hooks or a saved session, and how it answers. */
import type Anthropic from '@anthropic-ai/sdk';
import { engineAddress } from '../../protocol/locality.ts';
import type { EngineSettings } from '../../protocol/settings.ts';
import { endingOf, messageContent, tokenCountsOf } from '../messages-format.ts';
import type { Complaint } from '../service-failure.ts';
import type { Prompt, Reply } from '../vision-engine.ts';
import { isolateCodex } from './codex-isolation.ts';
import type { Launch } from './program.ts';

/** The fields that we read from the clients' JSON lines. */
export interface ClientEvent {
  type?: string;
  subtype?: string;
  is_error?: boolean;
  api_error_status?: number | null;
  result?: string;
  stop_reason?: string | null;
  message?: { content?: { type: string }[] };
  usage?: Partial<Anthropic.Usage>;
  item?: { type?: string; text?: string };
  error?: { message?: string };
}

export interface Client {
  /** Free text goes on stdin or in `files`, never in an argument. */
  call(prompt: Prompt, model: string): { args: string[]; input: string; files?: Record<string, string | Buffer> };
  variables(settings: EngineSettings, key: string | undefined): NodeJS.ProcessEnv;
  /** For what its flags cannot turn off. */
  isolate?(launch: Launch, signal: AbortSignal): Promise<Launch>;
  /** Undefined where the program never got as far as an outcome. */
  outcome(events: ClientEvent[]): Reply | Complaint | undefined;
}

const STREAM_FLAGS = [
  '--strict-mcp-config',
  '--no-session-persistence',
  '--input-format',
  'stream-json',
  '--output-format',
  'stream-json',
];
const SYSTEM_PROMPT_FILE = 'system.txt';
const WORD_JOINER = '\u2060';
const CODEX_SETTINGS = [
  'features.shell_tool=false',
  'features.unified_exec=false',
  'features.apps=false',
  'features.plugins=false',
  'features.view_image=false',
  'features.image_generation=false',
  'features.multi_agent=false',
  'features.goals=false',
  'features.sleep_tool=false',
  'features.tool_suggest=false',
  'features.hooks=false',
  'tools.update_plan.enabled=false',
  'tools.experimental_request_user_input.enabled=false',
  'skills.include_instructions=false',
  'include_permissions_instructions=false',
  'include_environment_context=false',
  'web_search="disabled"',
  'project_doc_max_bytes=0',
];

const wholeText = ({ system, text }: Prompt): string => `${system}\n\n${text}`;

/** These clients attach the file that an `@path` names, and a first `/` starts a command. A word joiner stops both. */
function userLine(prompt: Prompt): string {
  const text = prompt.text.replace(/(?<![\w.])@|^\s*(?=\/)/g, `${WORD_JOINER}$&`);
  return `${JSON.stringify({ type: 'user', message: { role: 'user', content: messageContent({ ...prompt, text }) } })}\n`;
}

function streamOutcome(events: ClientEvent[]): Reply | Complaint | undefined {
  const end = events.findLast((event) => event.type === 'result');
  if (!end) return undefined;
  if (end.is_error || end.subtype?.startsWith('error')) {
    return { status: end.api_error_status ?? undefined, body: end.result ?? end.subtype ?? '' };
  }
  const said = events.filter(
    ({ type, message }) => type === 'assistant' && message?.content?.some((block) => block.type === 'text'),
  );
  // At the token cap the client asks the model to go on, and reports only the last part as a success.
  const resumed = said.length > 1 && events.some((event) => event.type === 'user');
  const text = (end.result ?? '').replaceAll(WORD_JOINER, '');
  return {
    text,
    ending: resumed ? 'cut-off' : endingOf(end.stop_reason),
    reasoned: false,
    ...tokenCountsOf(end.usage),
  };
}

const claude: Client = {
  call: (prompt, model) => ({
    // Without `--setting-sources=`, the user's settings would route the image to their text-only provider.
    args: [
      '-p',
      '--model',
      model,
      '--safe-mode',
      '--setting-sources=',
      '--tools=',
      '--system-prompt-file',
      SYSTEM_PROMPT_FILE,
      ...STREAM_FLAGS,
      '--verbose',
    ],
    input: userLine(prompt),
    files: { [SYSTEM_PROMPT_FILE]: prompt.system },
  }),
  variables: (settings, key) => ({
    ANTHROPIC_BASE_URL: settings.url && engineAddress(settings),
    ANTHROPIC_API_KEY: key,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: settings.maxTokens?.toString(),
    CLAUDE_CODE_MAX_RETRIES: '0',
  }),
  outcome: streamOutcome,
};

const codebuddy: Client = {
  call: (prompt, model) => ({
    args: ['-p', '--model', model, '--tools', '', '--permission-mode', 'dontAsk', ...STREAM_FLAGS],
    input: userLine({ ...prompt, text: wholeText(prompt) }),
  }),
  variables: (_settings, key) => ({ CODEBUDDY_API_KEY: key }),
  outcome: streamOutcome,
};

const codex: Client = {
  call(prompt, model) {
    const files = Object.fromEntries(
      prompt.pictures.map(({ mediaType, base64 }, index) => [
        `image-${index + 1}.${mediaType.replace('image/', '')}`,
        Buffer.from(base64, 'base64'),
      ]),
    );
    const args = [
      'exec',
      '--skip-git-repo-check',
      '--ephemeral',
      '--ignore-user-config',
      '--ignore-rules',
      '-s',
      'read-only',
      ...CODEX_SETTINGS.flatMap((setting) => ['-c', setting]),
      '-m',
      model,
      '--json',
      ...Object.keys(files).flatMap((name) => ['-i', name]),
      '--',
      '-',
    ];
    return { args, input: wholeText(prompt), files };
  },
  variables: (_settings, key) => ({ CODEX_API_KEY: key }),
  isolate: isolateCodex,
  outcome(events) {
    const end = events.findLast((event) => event.type === 'turn.completed' || event.type === 'turn.failed');
    if (end?.type === 'turn.failed') return { body: end.error?.message ?? '' };
    const said = events.findLast((event) => event.type === 'item.completed' && event.item?.type === 'agent_message');
    if (!end && !said) return undefined;
    const reasoned = events.some((event) => event.item?.type === 'reasoning');
    return { text: said?.item?.text ?? '', ending: 'complete', reasoned, ...tokenCountsOf(end?.usage) };
  },
};

export const CLIENTS: Record<NonNullable<EngineSettings['client']>, Client> = { claude, codebuddy, codex };
