/** What no flag of Codex turns off: the tools that its catalogue gives each model, and the user's global AGENTS.md. */
import { existsSync } from 'node:fs';
import { link, mkdir, symlink, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Launch, runProgram } from './program.ts';

const CATALOGUE_FILE = 'models.json';
const LOGIN_FILE = 'auth.json';
const WITHOUT_TOOLS = {
  apply_patch_tool_type: null,
  tool_mode: null,
  multi_agent_version: null,
  experimental_supported_tools: [],
  supports_search_tool: false,
};

/** A home with nothing but the login, which Codex renews through the link. A login kept elsewhere needs the real home. */
async function withOwnHome(launch: Launch): Promise<Launch> {
  const { folder, env } = launch;
  const login = resolve(env.CODEX_HOME || join(homedir(), '.codex'), LOGIN_FILE);
  if (!env.CODEX_API_KEY && !existsSync(login)) return launch;
  const home = join(folder, 'codex-home');
  await mkdir(home);
  // Windows lets only an administrator make a symbolic link.
  if (!env.CODEX_API_KEY) await (process.platform === 'win32' ? link : symlink)(login, join(home, LOGIN_FILE));
  return { ...launch, env: { ...env, CODEX_HOME: home } };
}

/** Undefined from a Codex that is too old to list its catalogue. */
function catalogueWithoutTools(listing: string): string | undefined {
  try {
    const { models } = JSON.parse(listing) as { models: object[] };
    return JSON.stringify({ models: models.map((model) => ({ ...model, ...WITHOUT_TOOLS })) });
  } catch {
    return undefined;
  }
}

export async function isolateCodex(given: Launch, signal: AbortSignal): Promise<Launch> {
  const launch = await withOwnHome(given);
  const { stdout } = await runProgram({ ...launch, args: ['debug', 'models', '--bundled'], input: '' }, signal);
  const catalogue = catalogueWithoutTools(stdout);
  if (!catalogue) return launch;
  await writeFile(join(launch.folder, CATALOGUE_FILE), catalogue);
  const [subcommand, ...flags] = launch.args;
  return { ...launch, args: [subcommand, '-c', `model_catalog_json="${CATALOGUE_FILE}"`, ...flags] };
}
