/** A user's folder as release 0.1.0 left it, after `install`, `config set` and `look`, with today's code in its place. */
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parse } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { mediaOf, startAnthropicMock, textOf } from '../support/anthropic-mock.js';
import { CLAUDE_BINARY, ClaudeClient, imageBlock } from '../support/claude-client.js';
import { scratchHome } from '../support/home.js';
import { ROOT } from '../support/needs.js';
import { textImage } from '../support/pictures.js';
import stored from './fixtures/user-of-0.1.0.json' with { type: 'json' };
import { connectMcp } from './support.js';

function restoredUser(context) {
  const home = scratchHome(context);
  for (const [name, text] of Object.entries(stored.text)) {
    const moved = text
      .replaceAll('/home/me/.sightbridge', home.root)
      .replaceAll('/home/me', home.folder)
      .replaceAll('/opt/sightbridge', resolve(ROOT))
      .replaceAll('/usr/bin/node', process.execPath);
    const path = home.write(name.replace(/^\.sightbridge/, 'home'), moved);
    if (name.endsWith('bin/sightbridge')) chmodSync(path, 0o755);
  }
  for (const [name, data] of Object.entries(stored.base64))
    home.write(name.replace(/^\.sightbridge/, 'home'), Buffer.from(data, 'base64'));
  return home;
}

describe.skipIf(process.platform === 'win32')('what release 0.1.0 wrote', () => {
  test('serves Claude Code and Codex unchanged, with its settings and results, and passes the doctor', async (context) => {
    const home = restoredUser(context);
    const model = await startAnthropicMock(() => 'Done.');
    const claude = new ClaudeClient(model.url, { HOME: home.folder });
    context.onTestFinished(() => Promise.all([claude.dispose(), model.close()]));
    const session = claude.start('--model', 'glm-5.1');
    await session.turn([{ type: 'text', text: 'What is this?' }, imageBlock(await textImage('Disk quota reached'))]);
    expect(textOf(model.requests.at(-1).body)).toContain('Disk quota reached');
    expect(model.requests.flatMap(({ body }) => mediaOf(body))).toEqual([]);

    const server = parse(readFileSync(join(home.folder, '.codex', 'config.toml'), 'utf8')).mcp_servers.sightbridge;
    const { client, call } = await connectMcp(home, { server });
    const id = stored.text['.sightbridge/history.txt'].trim();
    expect((await call('result', { id })).text).toContain('Ticket 9416');
    expect((await call('look_closer', { id, around: '9416' })).text).toContain('Ticket 9416');
    await client.close();
    expect((await home.cli(['config', 'get', 'handOverCharacters'])).stdout).toBe('3000\n');

    const { code, stdout } = await home.cli(['doctor'], { env: { ...claude.env, PATH: dirname(CLAUDE_BINARY) } });
    expect(stdout).toMatch(/Claude Code: Installed by another release.*6 tools[^]*Codex: Installed by another release/);
    expect(code, stdout).toBe(0);
  });

  test('is removed without a trace', async (context) => {
    const home = restoredUser(context);
    for (const client of ['claude-code', 'codex']) await home.cli(['uninstall', client]);
    expect(readdirSync(home.folder)).toEqual(['home']);
  });
});
