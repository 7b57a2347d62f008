/** The pinned Codex as an engine, with a scratch home and a made-up login, against a mock on loopback. */
import { chmodSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CODEX_PROGRAM, pinnedFile } from '../support/agent-clients.js';
import { scratchHome } from '../support/home.js';
import { readChallenge } from './support/eyes.js';
import { startServer } from './support/models.js';
import { addEngine, KEY, succeed } from './support/setup.js';

const PRIVATE = 'Private note of the user';

function streamOf(text) {
  const item = { type: 'message', id: 'm', role: 'assistant', content: [{ type: 'output_text', text }] };
  const events = [
    { type: 'response.output_item.done', item },
    {
      type: 'response.completed',
      response: { id: 'r', usage: { input_tokens: 9, output_tokens: 3, total_tokens: 12 } },
    },
  ];
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
  return { headers: { 'content-type': 'text/event-stream' }, body };
}

// The first has its tools behind one that runs code, and the second has them one by one.
test.for(['gpt-6.2-sol', 'gpt-5.5'])(
  "with %s, Codex offers no tool and sends none of the user's notes",
  async (model, context) => {
    const codex = pinnedFile(context, CODEX_PROGRAM);
    const home = scratchHome(context);
    const requests = [];
    const { url } = await startServer(context, async ({ method, headers }, body) => {
      if (method !== 'POST') return { status: 404 };
      requests.push({ body, headers });
      return streamOf(await readChallenge(Buffer.from(/;base64,([^"]+)/.exec(body)[1], 'base64')));
    });
    // Whatever Codex would ask of another host ends at the mock too.
    Object.assign(home.env, { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: '127.0.0.1' });
    const login = JSON.stringify({ auth_mode: 'apikey', OPENAI_API_KEY: KEY });
    const loginFile = home.write('.codex/auth.json', login);
    home.write('.codex/AGENTS.md', PRIVATE);
    home.write('.agents/skills/mine/SKILL.md', `---\nname: mine\ndescription: ${PRIVATE}\n---\n`);
    const provider = `-c model_provider=mock -c 'model_providers.mock={name="mock",base_url="${url}/v1",requires_openai_auth=true}'`;
    const program = home.write('codex', `#!/bin/sh\nfirst=$1; shift\nexec "${codex}" "$first" ${provider} "$@"\n`);
    chmodSync(program, 0o755);

    const name = await addEngine(home, { flags: ['--kind', 'cli', '--model', model, '--command', program] });
    await succeed(home, 'engine', 'allow', name);
    expect(await succeed(home, 'engine', 'test', name)).toContain('passed the sight test');
    expect(requests).toMatchObject([{ headers: { authorization: `Bearer ${KEY}` } }]);
    const { tools = [], input } = JSON.parse(requests[0].body);
    expect([...tools, ...input.flatMap((item) => item.tools ?? [])]).toEqual([]);
    expect(requests[0].body).not.toMatch(new RegExp(`${PRIVATE}|skills_instructions|environment_context`));
    expect(readFileSync(loginFile, 'utf8')).toBe(login);
  },
);
