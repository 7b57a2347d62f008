/** An agent CLI that the user already has, as a vision engine. */
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { EngineSettings } from '../../protocol/settings.ts';
import { withoutKey } from '../quote.ts';
import { serviceFailure } from '../service-failure.ts';
import { HOSTED_CAPACITY, type Prompt, type Reply, type VisionEngine } from '../vision-engine.ts';
import { type ClientEvent, CLIENTS } from './clients.ts';
import { runProgram } from './program.ts';

/** A bridge started from an agent's hook inherits that agent's provider, key and session. */
const AGENT_VARIABLE = /^(?:ANTHROPIC_|CLAUDE|OPENAI_|CODEX_|CODEBUDDY_|SERVER__)/i;
/** These only say where the client's own login and helpers are. */
const INSTALLATION_VARIABLES = [
  'CLAUDE_CONFIG_DIR',
  'CLAUDE_CODE_GIT_BASH_PATH',
  'CODEX_HOME',
  'CODEBUDDY_CONFIG_DIR',
  'CODEBUDDY_INTERNET_ENVIRONMENT',
];

function cleanEnvironment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(
    ([name]) => !AGENT_VARIABLE.test(name) || INSTALLATION_VARIABLES.includes(name),
  );
  // Should a client run our hook after all, the hook sees this and does nothing.
  return { ...Object.fromEntries(kept), SIGHTBRIDGE_INSIDE_ENGINE: '1' };
}

/** The clients print notices between their JSON lines. */
function eventsIn(stdout: string): ClientEvent[] {
  return stdout.split('\n').flatMap((line) => {
    try {
      return JSON.parse(line) ?? [];
    } catch {
      return [];
    }
  });
}

export function agentCliEngine(settings: EngineSettings, key: string | undefined, workFolder: string): VisionEngine {
  const { client: name = 'claude', command = name, model } = settings;
  const client = CLIENTS[name];

  async function complete(prompt: Prompt, signal: AbortSignal): Promise<Reply> {
    const { args, input, files = {} } = client.call(prompt, model);
    const env = { ...cleanEnvironment(), ...client.variables(settings, key) };
    // An empty folder has no project settings, and nothing to read.
    const folder = await mkdtemp(join(workFolder, 'engine-'));
    try {
      for (const [file, data] of Object.entries(files)) await writeFile(join(folder, file), data, { mode: 0o600 });
      const launch = { command, args, input, folder, env };
      const { stdout, stderr } = await runProgram((await client.isolate?.(launch, signal)) ?? launch, signal);
      const outcome = client.outcome(eventsIn(withoutKey(stdout, key)));
      if (outcome && 'text' in outcome) return outcome;
      throw serviceFailure(
        outcome ?? { body: withoutKey(stderr.trim() || stdout.trim() || `${name} gave no answer`, key) },
      );
    } finally {
      // Windows may still hold the folder, which is no reason to lose a good answer.
      await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
    }
  }

  return { capacity: HOSTED_CAPACITY, complete };
}
