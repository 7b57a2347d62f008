/** What the plugin costs where there is no image: the installed hook, beside a Node that does nothing. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from '../../main/page/statistics.ts';
import { TestHome } from '../../test/support/home.js';

const ROUNDS = 41;
const PROMPT = { hook_event_name: 'UserPromptSubmit', prompt: 'Why does the checkout test fail on the second retry?' };
const TOOL_CALL = {
  hook_event_name: 'PostToolUse',
  tool_name: 'Bash',
  tool_response: { stdout: 'a line of output\n'.repeat(1000) },
};

export default async function run() {
  const home = new TestHome();
  await home.cli(['install', 'claude-code']);
  const { hooks } = JSON.parse(
    readFileSync(join(home.folder, '.claude', 'skills', 'sightbridge', 'hooks', 'hooks.json'), 'utf8'),
  );
  const [hook] = hooks.UserPromptSubmit[0].hooks;

  function time({ command, args }, event) {
    const start = performance.now();
    const { status, stderr } = spawnSync(command, args, { env: home.env, input: JSON.stringify(event) });
    if (status !== 0) throw new Error(`${command} failed: ${stderr}`);
    return performance.now() - start;
  }

  const bare = { command: process.execPath, args: ['-e', '0'] };
  const rounds = Array.from({ length: ROUNDS }, () => [time(bare), time(hook, PROMPT), time(hook, TOOL_CALL)]);
  await home.dispose();
  const [node, prompt, toolCall] = rounds[0].map((_, column) => median(rounds.map((round) => round[column])));
  return [
    { measure: '`node -e 0`', value: node, unit: 'ms' },
    { measure: 'Hook on a prompt with no image', value: prompt / node, unit: '× `node -e 0`', atMost: 2 },
    { measure: 'Hook on a tool call with no image', value: toolCall / node, unit: '× `node -e 0`' },
  ];
}
