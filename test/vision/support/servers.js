import { startServer } from './models.js';

/** A server that has only these routes. Each gives its JSON, or a function of the request's. */
export function startRoutes(context, routes) {
  return startServer(context, ({ url }, body) => {
    const route = routes[url];
    return route ? { body: typeof route === 'function' ? route(JSON.parse(body)) : route } : { status: 404 };
  });
}

export const listOf = (...ids) => ({ object: 'list', data: ids.map((id) => ({ id, object: 'model' })) });

export const OLLAMA = {
  '/v1/models': listOf('qwen3-vl:8b', 'llama3:8b'),
  '/api/version': { version: '0.12.0' },
  '/api/show': ({ model }) => ({ capabilities: model.includes('vl') ? ['completion', 'vision'] : ['completion'] }),
};
