/**
 * Mock models on loopback. Each refuses a request that the real service would, and passes the sight test by its pixels.
 * `answer(call, count)` and `sight(call)` give the model's text, or another reply in the service's own terms.
 * A call is `{ system, text, images, body, headers }`; `calls` collects them, and `sightTests` those of the sight test.
 */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readAll } from 'node:stream/consumers';
import { blocksOf, mediaOf, startAnthropicMock, textOf } from '../../support/anthropic-mock.js';
import { checkedImage, isSightTest, readChallenge } from './eyes.js';

export const MODEL = 'mock-vl';
export const never = () => new Promise(() => {});

export function scriptedModel(answer, sight = (call) => readChallenge(call.images[0].bytes)) {
  const model = {
    calls: [],
    sightTests: [],
    reply(call) {
      if (isSightTest(call.system + call.text)) return sight(call, model.sightTests.push(call));
      const count = model.calls.push({ ...call, at: performance.now() });
      return typeof answer === 'function' ? answer(call, count) : answer;
    },
  };
  return model;
}

/** `handle(request, body)` gives `{ status, headers, body }`, or `{ take(response) }` to answer in its own way. */
export async function startServer(context, handle = () => ({ status: 502 })) {
  const server = createServer(async (request, response) => {
    const { status = 200, headers, body = '', take } = await handle(request, await readAll(request).catch(() => ''));
    if (take) return take(response);
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  const started = { connections: 0, tunnels: [] };
  server.on('connection', () => started.connections++);
  server.on('connect', (request, socket) => {
    started.tunnels.push(request.url);
    socket.on('error', () => {}).end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  context.onTestFinished(close);
  return Object.assign(started, { url: `http://127.0.0.1:${server.address().port}`, close });
}

export function completion(message, { finish = 'stop', usage = { prompt_tokens: 812, completion_tokens: 34 } } = {}) {
  return {
    body: { choices: [{ index: 0, message: { role: 'assistant', ...message }, finish_reason: finish }], usage },
  };
}

export const refusal = (status, message, headers) => ({ status, headers, body: { error: { message } } });

async function chatCall({ method, url, headers }, body) {
  assert.equal(`${method} ${url}`, 'POST /v1/chat/completions');
  assert.ok(body.model, 'model is required');
  assert.ok(body.max_tokens ?? body.max_completion_tokens, 'the answer has no cap');
  const [system, user] = body.messages;
  assert.deepEqual([system.role, user.role], ['system', 'user']);
  const [first, ...rest] = typeof user.content === 'string' ? [{ type: 'text', text: user.content }] : user.content;
  assert.equal(first.type, 'text', 'Ollama drops an image that comes before the text');
  const images = await Promise.all(
    rest.map((part) => checkedImage(.../^data:(.+?);base64,(.+)$/.exec(part.image_url.url).slice(1))),
  );
  return { system: system.content, text: first.text, images, body, headers };
}

/** `listed` is what Ollama's own list of models holds. */
export async function startOpenAi(context, answer, { sight, listed } = {}) {
  const model = scriptedModel(answer, sight);
  const server = await startServer(context, async (request, text) => {
    if (request.url === '/api/tags') return listed ? { body: { models: listed } } : { status: 404 };
    const call = await chatCall(request, JSON.parse(text)).catch((error) => ({ error }));
    const reply = call.error ? refusal(400, call.error.message) : await model.reply(call);
    return typeof reply === 'string' ? completion({ content: reply }) : reply;
  });
  return Object.assign(server, model, { flags: ['--kind', 'openai', '--model', MODEL, '--url', `${server.url}/v1`] });
}

export async function messagesCall(body) {
  const images = await Promise.all(mediaOf(body).map(({ source }) => checkedImage(source.media_type, source.data)));
  assert.ok(images.length <= 20, 'too many images');
  const system =
    typeof body.system === 'string' ? body.system : (body.system ?? []).map((block) => block.text).join('\n');
  return { system, text: textOf(body), images, body };
}

async function anthropicCall(body, headers) {
  assert.ok(
    body.model && body.max_tokens && headers['anthropic-version'],
    'model, max_tokens and anthropic-version are required',
  );
  assert.ok([undefined, 1].includes(body.temperature), 'temperature is not supported by this model');
  assert.equal(blocksOf(body).at(-1).type, 'text', 'images go before the text');
  return { ...(await messagesCall(body)), headers };
}

export async function startAnthropic(context, answer, { sight } = {}) {
  const model = scriptedModel(answer, sight);
  const server = await startAnthropicMock(async (body, headers) => {
    const call = await anthropicCall(body, headers).catch((error) => ({ error }));
    return call.error ? { status: 400, error: call.error.message } : model.reply(call);
  });
  context.onTestFinished(() => server.close());
  return Object.assign(server, model, { flags: ['--kind', 'anthropic', '--model', MODEL, '--url', server.url] });
}
