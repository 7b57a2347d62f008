/** A scripted Anthropic Messages server on loopback. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const USAGE = { input_tokens: 10, output_tokens: 5 };
let serial = 0;

export const toolUse = (name, input) => ({ type: 'tool_use', id: `toolu_${++serial}`, name, input });

/** Every content block of a request's messages, those inside tool results included. */
export function blocksOf(body) {
  const flatten = (content = []) =>
    typeof content === 'string'
      ? [{ type: 'text', text: content }]
      : content.flatMap((block) => (block.type === 'tool_result' ? [block, ...flatten(block.content)] : [block]));
  return body.messages.flatMap((message) => flatten(message.content));
}

export const mediaOf = (body) => blocksOf(body).filter(({ type }) => type === 'image' || type === 'document');
export const textOf = (body) =>
  blocksOf(body)
    .flatMap((block) => block.text ?? [])
    .join('\n');

function messageFor(reply, model) {
  const given = typeof reply === 'string' ? [{ type: 'text', text: reply }] : reply;
  const fields = Array.isArray(given) ? { content: given } : given;
  const stop_reason = fields.content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn';
  return { id: `msg_${++serial}`, type: 'message', role: 'assistant', model, stop_reason, usage: USAGE, ...fields };
}

function blockEvents(block, index) {
  const [empty, delta] = {
    text: [{ text: '' }, { type: 'text_delta', text: block.text }],
    thinking: [{ thinking: '' }, { type: 'thinking_delta', thinking: block.thinking }],
    tool_use: [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }],
  }[block.type];
  return [
    { type: 'content_block_start', index, content_block: { ...block, ...empty } },
    { type: 'content_block_delta', index, delta },
    { type: 'content_block_stop', index },
  ];
}

function stream(response, message) {
  const events = [
    { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
    ...message.content.flatMap(blockEvents),
    { type: 'message_delta', delta: { stop_reason: message.stop_reason }, usage: message.usage },
    { type: 'message_stop' },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}

function sendJson(response, status, value, headers) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
}

/**
 * `script(body, headers)` may be async, and gives a text, an array of content blocks, the fields of a message
 * (`{ content, stop_reason?, usage? }`) or a refusal (`{ status, error, headers? }`).
 * `requests` collects `{ body, headers }` as they arrive.
 */
export async function startAnthropicMock(script) {
  const requests = [];
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST' || !request.url.split('?')[0].endsWith('/v1/messages'))
      return response.writeHead(404).end();
    const body = await json(request).catch(() => undefined);
    if (!body) return response.writeHead(400).end();
    requests.push({ body, headers: request.headers });
    const reply = await script(body, request.headers);
    if (reply.status) {
      const error = { type: 'invalid_request_error', message: reply.error };
      return sendJson(response, reply.status, { type: 'error', error }, reply.headers);
    }
    const message = messageFor(reply, body.model);
    return body.stream ? stream(response, message) : sendJson(response, 200, message);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
