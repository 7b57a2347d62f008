/** The pinned Claude Code in a real terminal, where pastes take other routes than in a headless run. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchScreen } from '../desktop/support/screen.js';
import { mediaOf, startAnthropicMock, textOf, toolUse } from '../support/anthropic-mock.js';
import { CLAUDE_BINARY, ClaudeClient, MADE_UP_KEY } from '../support/claude-client.js';
import { scratchHome } from '../support/home.js';
import { textImage } from '../support/pictures.js';
import { scratchTerminal } from '../support/terminal.js';

function skipFirstRun(client) {
  writeFileSync(
    join(client.home, '.claude.json'),
    JSON.stringify({
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [MADE_UP_KEY.slice(-20)] },
      projects: { [client.project]: { hasTrustDialogAccepted: true } },
    }),
  );
}

test('an image pasted with Ctrl+V, and one dragged in during the turn, arrive as text', async (context) => {
  const desktop = await scratchScreen(context);
  const home = scratchHome(context);
  let resume;
  const steps = [() => new Promise((resolve) => (resume = () => resolve([toolUse('Bash', { command: 'true' })])))];
  const model = await startAnthropicMock(async (body) => (body.tools?.length && (await steps.shift()?.())) || 'Done.');
  const client = new ClaudeClient(model.url, desktop.env);
  context.onTestFinished(() => Promise.all([client.dispose(), model.close()]));
  const lastTurn = () => textOf(model.requests.findLast(({ body }) => body.tools?.length).body);

  await home.cli(['install', 'claude-code'], { env: { HOME: client.home } });
  skipFirstRun(client);
  const command = [CLAUDE_BINARY, '--model', 'glm-5.1', '--allowedTools', 'Bash', '--permission-mode', 'default'];
  const { tmux, screen, type } = scratchTerminal(context, command, { env: client.env, cwd: client.project });
  await expect.poll(screen).toContain('for shortcuts');

  async function sendWithImage(number, words) {
    await expect.poll(screen).toContain(`[Image #${number}]`);
    await type(words);
  }

  await desktop.copyImage(await textImage('Disk quota reached'));
  tmux('send-keys', 'C-v');
  await sendWithImage(1, 'what went wrong');
  await expect.poll(() => resume).toBeDefined();
  expect(lastTurn()).toContain('Disk quota reached');
  await expect.poll(screen).toContain('Sightbridge read "Image #1" on this machine.');

  tmux('set-buffer', home.write('截图 2.png', await textImage('Volume size 512 GB')));
  tmux('paste-buffer', '-p');
  await sendWithImage(2, 'and here is the volume');
  await expect.poll(screen).toContain('Queued as text: [Image #2] and here is the volume');
  resume();
  await expect.poll(lastTurn).toContain('Volume size 512 GB');
  expect(lastTurn()).toContain('and here is the volume');
  expect(model.requests.flatMap(({ body }) => mediaOf(body))).toEqual([]);
});
