/** After `install`, each real client offers our tools and our skill to its model. */
import { expect, test } from 'vitest';
import { pinnedClient } from '../support/agent-clients.js';
import { startAnthropicMock, toolUse } from '../support/anthropic-mock.js';
import { scratchHome } from '../support/home.js';
import { startServer } from '../vision/support/models.js';
import { TOOL_NAMES } from './support.js';

async function anthropicModel(context) {
  // Cline goes on asking until this tool is called.
  const ending = toolUse('submit_and_exit', { summary: 'Said hello as asked.', verified: true });
  const mock = await startAnthropicMock(({ tools = [] }) =>
    tools.some(({ name }) => name === ending.name) ? [ending] : 'Hello.',
  );
  context.onTestFinished(() => mock.close());
  return { url: mock.url, heard: () => JSON.stringify(mock.requests.map(({ body }) => body)) };
}

/** Answers every request with these server-sent events. */
const streamingModel =
  (...events) =>
  async (context) => {
    const bodies = [];
    const { url } = await startServer(context, (_, body) => {
      bodies.push(body);
      const stream = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
      return { headers: { 'content-type': 'text/event-stream' }, body: stream };
    });
    return { url, heard: () => bodies.join() };
  };

const geminiModel = streamingModel({
  candidates: [{ content: { role: 'model', parts: [{ text: 'Hello.' }] }, finishReason: 'STOP' }],
});
const responsesModel = streamingModel(
  {
    type: 'response.output_item.done',
    item: { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Hello.' }] },
  },
  { type: 'response.completed', response: { id: 'one' } },
);

test.for([
  ['codex', responsesModel, '"name":"mcp__sightbridge".*"name":"'],
  ['cline', anthropicModel],
  ['qwen-code', anthropicModel],
  ['gemini', geminiModel],
  ['kimi', anthropicModel],
])('%s', async ([name, startModel, beforeToolName = 'sightbridge_+'], context) => {
  const home = scratchHome(context);
  const model = await startModel(context);
  const client = await pinnedClient(context, home, name, model.url);
  expect((await home.cli(['install', name])).code).toBe(0);
  const { code, output } = await client.ask('Say hello');
  expect(code, output).toBe(0);
  for (const tool of TOOL_NAMES) expect(model.heard()).toMatch(new RegExp(`${beforeToolName}${tool}\\b`));
  // A client gives a skill's description, its file or only its name.
  expect(model.heard()).toMatch(
    /Read screenshots, photos, charts|sightbridge\/SKILL\.md|Available skills: [^"]*sightbridge/,
  );
  expect(client.otherHosts).toEqual([]);
});
