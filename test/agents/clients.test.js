/** After `install`, each real client offers our tools and our skill to its model. */
import { expect, test } from 'vitest';
import { pinnedClient } from '../support/agent-clients.js';
import { startAnthropicMock, toolUse } from '../support/anthropic-mock.js';
import { scratchHome } from '../support/home.js';
import { startServer } from '../vision/support/models.js';

const TOOLS = ['ask_about', 'compare', 'look', 'look_closer', 'outline', 'result'];

async function anthropicModel(context) {
  // Cline goes on asking until this tool is called.
  const ending = toolUse('submit_and_exit', { summary: 'Said hello as asked.', verified: true });
  const mock = await startAnthropicMock(({ tools = [] }) =>
    tools.some(({ name }) => name === ending.name) ? [ending] : 'Hello.',
  );
  context.onTestFinished(() => mock.close());
  return { url: mock.url, heard: () => JSON.stringify(mock.requests.map(({ body }) => body)) };
}

async function geminiModel(context) {
  const bodies = [];
  const reply = { candidates: [{ content: { role: 'model', parts: [{ text: 'Hello.' }] }, finishReason: 'STOP' }] };
  const { url } = await startServer(context, (_, body) => {
    bodies.push(body);
    return { headers: { 'content-type': 'text/event-stream' }, body: `data: ${JSON.stringify(reply)}\n\n` };
  });
  return { url, heard: () => bodies.join() };
}

test.for([
  ['cline', anthropicModel],
  ['qwen-code', anthropicModel],
  ['gemini', geminiModel],
  ['kimi', anthropicModel],
])('%s', async ([name, startModel], context) => {
  const home = scratchHome(context);
  const model = await startModel(context);
  const client = await pinnedClient(context, home, name, model.url);
  expect((await home.cli(['install', name])).code).toBe(0);
  const { code, output } = await client.ask('Say hello');
  expect(code, output).toBe(0);
  const offered = [...model.heard().matchAll(/sightbridge_+(\w+)/g)].map(([, tool]) => tool);
  expect([...new Set(offered)].sort()).toEqual(TOOLS);
  expect(model.heard()).toMatch(/Read screenshots, photos, charts|Available skills: [^"]*sightbridge/);
  expect(client.otherHosts).toEqual([]);
});
