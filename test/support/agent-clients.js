/** The clients that test/clients pins, each with a cleared environment, a scratch home and a made-up key. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { stringify } from 'smol-toml';
import { startServer } from '../vision/support/models.js';
import { ROOT } from './needs.js';

const LONGEST_RUN_MS = 170_000;
const PACKAGES = join(ROOT, 'test', 'clients', 'node_modules');
/** The first is there where the machine's own is too old for the clients. */
const NODE = [join(PACKAGES, '.node', 'bin', 'node'), process.execPath].find(existsSync);
const KEY = 'made-up-for-the-loopback-mock';
const MODEL = 'deepseek-made-up';
export const CODEX_PROGRAM = '@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex';

/** The path of a file in a pinned package. Skips the test where they are not installed. */
export function pinnedFile(context, path) {
  const file = join(PACKAGES, path);
  return existsSync(file) ? file : context.skip('needs Linux x64 and scripts/test-clients.sh');
}

const asJson = (value) => JSON.stringify(value, undefined, 2);

/**
 * For each: its program, the files that point it at the model and keep it off the network, its variables, and the
 * arguments for one prompt.
 */
const CLIENTS = {
  'opencode': (url) => ({
    program: 'opencode-linux-x64-baseline/bin/opencode',
    files: {
      '.config/opencode/opencode.jsonc': `// Mine\n${asJson({
        model: `mock/${MODEL}`,
        enabled_providers: ['mock'],
        snapshot: false,
        provider: {
          mock: {
            npm: '@ai-sdk/anthropic',
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            // The claim makes OpenCode send images, as it does to a gateway that serves a blind model under another name.
            models: { [MODEL]: { modalities: { input: ['text', 'image', 'pdf'], output: ['text'] } } },
          },
        },
      })}`,
      // With these in place, OpenCode does not fetch its package for writers of plugins.
      '.config/opencode/node_modules/.keep': '',
      '.config/opencode/package-lock.json': asJson({
        packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } },
      }),
    },
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    },
    args: (prompt) => ['run', prompt],
  }),
  'codex': (url) => ({
    program: CODEX_PROGRAM,
    files: {
      '.codex/config.toml': stringify({
        model: MODEL,
        model_provider: 'mock',
        check_for_update_on_startup: false,
        analytics: { enabled: false },
        features: { plugins: false, apps: false },
        model_providers: { mock: { name: 'Mock', base_url: `${url}/v1`, env_key: 'MOCK_KEY', wire_api: 'responses' } },
      }),
    },
    env: { MOCK_KEY: KEY },
    // Unless a server is required, the first request does not wait for it.
    args: (prompt) => [
      'exec',
      '--skip-git-repo-check',
      '-c',
      'mcp_servers.sightbridge.required=true',
      '-c',
      'mcp_servers.sightbridge.startup_timeout_sec=120',
      prompt,
    ],
  }),
  'cline': (url) => ({
    program: '@cline/cli-linux-x64/bin/cline',
    files: {
      '.cline/data/settings/providers.json': asJson({
        version: 1,
        lastUsedProvider: 'anthropic',
        providers: {
          anthropic: {
            settings: { provider: 'anthropic', apiKey: KEY, model: MODEL, baseUrl: `${url}/v1` },
            updatedAt: '2026-01-01T00:00:00.000Z',
            tokenSource: 'manual',
          },
        },
      }),
    },
    env: {
      CLINE_TELEMETRY_DISABLED: '1',
      CLINE_NO_AUTO_UPDATE: '1',
      CLINE_SESSION_BACKEND_MODE: 'local',
      // Otherwise it fetches feature flags.
      E2E_TEST: 'true',
    },
    args: (prompt) => [prompt],
  }),
  'qwen-code': (url) => ({
    program: '@qwen-code/qwen-code/cli.js',
    files: {
      '.qwen/settings.json': asJson({
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: 'anthropic' } },
      }),
    },
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, ANTHROPIC_MODEL: MODEL, QWEN_CODE_NO_RELAUNCH: '1' },
    args: (prompt) => ['--prompt', prompt],
  }),
  'gemini': (url) => ({
    program: '@google/gemini-cli/bundle/gemini.js',
    files: {
      '.gemini/settings.json': asJson({
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: 'gemini-api-key' }, folderTrust: { enabled: false } },
      }),
    },
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY, GEMINI_CLI_NO_RELAUNCH: '1' },
    args: (prompt) => ['--model', MODEL, '--yolo', '--prompt', prompt],
  }),
  'kimi': (url) => ({
    program: '@moonshot-ai/kimi-code/dist/main.mjs',
    files: {},
    env: {
      KIMI_MODEL_PROVIDER_TYPE: 'anthropic',
      KIMI_MODEL_BASE_URL: url,
      KIMI_MODEL_API_KEY: KEY,
      KIMI_MODEL_NAME: MODEL,
      KIMI_DISABLE_TELEMETRY: '1',
      KIMI_CODE_NO_AUTO_UPDATE: '1',
      KIMI_CODE_MODEL_CATALOG_REFRESH_ON_START: '0',
    },
    args: (prompt) => ['--prompt', prompt],
  }),
};

/** Sets the client up in a `TestHome`, for the mock model at `url`. */
export async function pinnedClient(context, home, name, url) {
  const { program, files, env, args } = CLIENTS[name](url);
  const path = pinnedFile(context, program);
  for (const [file, contents] of Object.entries(files)) home.write(file, contents);
  const [project, temporary] = ['project', 'tmp'].map((folder) => join(home.folder, folder));
  for (const folder of [project, temporary]) mkdirSync(folder);
  // Whatever the client would ask of another host ends here.
  const { url: proxy, tunnels } = await startServer(context);
  const variables = {
    HOME: home.folder,
    TMPDIR: temporary,
    PATH: '/usr/bin:/bin',
    HTTP_PROXY: proxy,
    HTTPS_PROXY: proxy,
    NO_PROXY: '127.0.0.1',
    ...env,
  };

  async function run(programArgs) {
    const [command, ...first] = /\.m?js$/.test(path) ? [NODE, path] : [path];
    const child = spawn(command, [...first, ...programArgs], {
      cwd: project,
      env: variables,
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: LONGEST_RUN_MS,
      killSignal: 'SIGKILL',
    });
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { code, output: stdout + stderr };
  }
  return { path, project, variables, otherHosts: tunnels, ask: (prompt, ...flags) => run([...args(prompt), ...flags]) };
}
