/** A program in a real terminal, which ends with the test. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { until } from './bridge.js';
import { needProgram } from './needs.js';

const LIMIT_SECONDS = '580';

export function scratchTerminal(context, command, { env, cwd }) {
  const program = needProgram(context, 'tmux');
  const folder = mkdtempSync(join(tmpdir(), 'tmux-'));
  const options = { env: { LANG: 'C.UTF-8', ...env }, cwd, encoding: 'utf8' };
  const tmux = (...args) => execFileSync(program, ['-S', join(folder, 'socket'), ...args], options);
  const screen = () => tmux('capture-pane', '-p');
  const hasEnded = () => tmux('display-message', '-p', '#{pane_dead}').trim() === '1';
  tmux('new-session', '-d', '-x', '140', '-y', '50', 'timeout', '--kill-after=10', LIMIT_SECONDS, ...command);
  tmux('set-option', 'remain-on-exit', 'on');
  context.onTestFinished(async () => {
    // A client writes to its home as it leaves, so that must be over before the home goes.
    if (!hasEnded()) process.kill(Number(tmux('display-message', '-p', '#{pane_pid}')));
    await until(hasEnded);
    tmux('kill-server');
    rmSync(folder, { recursive: true });
  });

  /** Types a line, and sends it once it shows. */
  async function type(words) {
    tmux('send-keys', '-l', words);
    await expect.poll(screen).toContain(words);
    tmux('send-keys', 'Enter');
  }
  return { tmux, screen, type };
}
