/** A real Wayland compositor with no screen, and the other programs' side of its clipboard. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { until } from '../support/bridge.js';
import { needProgram } from '../support/needs.js';

const NOBODY = 65_534;

export async function scratchCompositor(context) {
  const sway = needProgram(context, 'sway');
  needProgram(context, 'wl-copy');
  const folder = mkdtempSync(join(tmpdir(), 'sightbridge-wayland-'));
  // sway refuses to run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  writeFileSync(join(folder, 'config'), 'xwayland disable\nswaybg_command -\n');
  const env = { PATH: process.env.PATH, XDG_RUNTIME_DIR: folder, XDG_CURRENT_DESKTOP: 'sway' };
  const compositor = spawn(sway, ['--unsupported-gpu', '--config', join(folder, 'config')], {
    ...user,
    cwd: folder,
    env: { ...env, WLR_BACKENDS: 'headless', WLR_RENDERER: 'pixman' },
    stdio: 'ignore',
  });
  const ended = once(compositor, 'exit');
  context.onTestFinished(async () => {
    compositor.kill('SIGKILL');
    await ended;
    rmSync(folder, { recursive: true });
  });
  env.WAYLAND_DISPLAY = await until(() => readdirSync(folder).find((name) => /^wayland-\d+$/.test(name)));

  async function paste(format) {
    const flags = ['--no-newline', '--type', format];
    return (await promisify(execFile)('wl-paste', flags, { env, encoding: 'buffer' })).stdout;
  }

  async function copy(content, format = 'text/plain') {
    const child = spawn('wl-copy', ['--type', format], { env, stdio: ['pipe', 'ignore', 'ignore'] });
    child.stdin.on('error', () => {}).end(content);
    await once(child, 'exit');
  }

  // The socket is there a moment before it listens.
  await until(() => promisify(execFile)('wl-copy', ['--clear'], { env }).catch(() => false));
  return { env, copy, paste, copyImage: (png) => copy(png, 'image/png'), pasteText: () => paste('text').then(String) };
}
