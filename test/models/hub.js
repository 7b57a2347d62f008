/** A model hub on loopback. Like the real one, it sends a request for a file on to another address. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
export const addressOf = ({ repository, revision, path }) => `/${repository}/resolve/${revision}/${path}`;

export function sendRange(response, bytes, start) {
  response.writeHead(start ? 206 : 200, { 'content-length': bytes.length - start }).end(bytes.subarray(start));
}

/** `files` has the bytes by address. `send` may be replaced to make the hub misbehave. */
export async function startHub(context, files) {
  const hub = { requests: [], send: sendRange };
  const server = createServer(({ url, headers }, response) => {
    if (!url.startsWith('/store')) return response.writeHead(302, { location: `/store${url}` }).end();
    const address = url.slice('/store'.length);
    const start = Number(/^bytes=(\d+)-$/.exec(headers.range ?? '')?.[1] ?? 0);
    hub.requests.push({ address, start });
    return files.has(address) ? hub.send(response, files.get(address), start) : response.writeHead(403).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return Object.assign(hub, { endpoint: `http://127.0.0.1:${server.address().port}` });
}
