/** The only way to the network. It follows no redirect, and takes nothing from the environment for a local server. */
import type { LookupFunction } from 'node:net';
import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import { codeOf, messageOf } from '../../protocol/errors.ts';
import { isLoopback } from '../../protocol/locality.ts';
import { quote, withoutKey } from '../quote.ts';
import { serviceFailure } from '../service-failure.ts';
import { EngineError, MAX_REPLY_BYTES, replyTooLarge } from '../vision-engine.ts';

export interface Service {
  address: string;
  key?: string;
  /** The headers that carry the key. */
  credentials: Record<string, string>;
}

/** The SDKs add headers from variables such as ANTHROPIC_CUSTOM_HEADERS, which may hold an agent's own key. */
const SDK_HEADERS = ['accept', 'content-type', 'user-agent', 'anthropic-version'];
/** A cold local model is silent for minutes, so the engine's deadline is the only clock. */
const LIMITS = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_REPLY_BYTES };
const NEVER_CONNECTED = [
  'ECONNREFUSED',
  'ENOTFOUND',
  'EAI_AGAIN',
  'ENETUNREACH',
  'EHOSTUNREACH',
  'UND_ERR_CONNECT_TIMEOUT',
];
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const DROPPED = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];
const CHECK_THE_SERVER = 'Check that the server is running, and its address in `sightbridge engine list`.';
/** Failures in which the server may well be running. */
const CAUSES: [codes: RegExp, cause: string, fix: string][] = [
  [
    /^(?:ENOTFOUND|EAI_AGAIN)$/,
    'its name could not be looked up',
    'Check the network, and the address in `sightbridge engine list`.',
  ],
  [
    /CERT|UNABLE_TO_VERIFY/,
    'its certificate is not trusted',
    'Have it renewed, or name its authority in NODE_EXTRA_CA_CERTS and restart the bridge.',
  ],
  [
    /^(?:EPROTO|ERR_SSL_(?:WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG))$/,
    'it does not speak HTTPS',
    'Add the engine with an address that starts with http://.',
  ],
];

export function bearerService(address: string, key: string | undefined): Service {
  return { address, key, credentials: key ? { authorization: `Bearer ${key}` } : {} };
}

interface SdkOptions {
  baseURL: string;
  apiKey: string;
  maxRetries: number;
  timeout: number;
  logLevel: 'off';
}

/** The SDKs make one attempt, with no clock and no log of their own. They insist on a key even where none is sent. */
export function sdkOptions({ address, key }: Service): SdkOptions {
  return { baseURL: address, apiKey: key ?? 'none', maxRetries: 0, timeout: LONGEST_TIMER_MS, logLevel: 'off' };
}

/** `localhost` is this machine, whatever the resolver would say. */
const lookUpLoopback: LookupFunction = (_host, _options, answer) => {
  answer(null, [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ]);
};

/** Only encrypted requests to other machines honour HTTPS_PROXY. */
function dispatcherFor(url: URL): Dispatcher {
  if (isLoopback(url)) return new Agent({ ...LIMITS, autoSelectFamily: true, connect: { lookup: lookUpLoopback } });
  return url.protocol === 'https:' ? new EnvHttpProxyAgent(LIMITS) : new Agent(LIMITS);
}

function connectionFailure(url: URL, error: unknown): EngineError {
  const code = codeOf(error) ?? '';
  if (code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE') return replyTooLarge();
  const [, cause = '', fix = CHECK_THE_SERVER] = CAUSES.find(([codes]) => codes.test(code)) ?? [];
  const message = `The connection to ${url.origin} failed${cause && `: ${cause}`} (${quote(messageOf(error) || code)}).`;
  const circumstances = {
    unsent: NEVER_CONNECTED.includes(code),
    retryAfterMs: DROPPED.includes(code) ? 0 : undefined,
  };
  return new EngineError({ code: 'engine_unreachable', message, fix }, circumstances);
}

interface HttpAnswer {
  status: number;
  body: string;
  retryAfter?: string;
}

export async function exchange(service: Service, url: URL, init: RequestInit): Promise<HttpAnswer> {
  const given = [...new Headers(init.headers)].filter(([name]) => SDK_HEADERS.includes(name));
  const headers = { ...Object.fromEntries(given), ...service.credentials };
  const dispatcher = dispatcherFor(url);
  try {
    const method = init.body ? 'POST' : 'GET';
    const response = await request(url, {
      method,
      headers,
      body: init.body?.toString(),
      signal: init.signal,
      dispatcher,
    });
    const body = withoutKey(await response.body.text(), service.key);
    return { status: response.statusCode, body, retryAfter: response.headers['retry-after']?.toString() };
  } catch (error) {
    throw connectionFailure(url, error);
  } finally {
    await dispatcher.destroy();
  }
}

/** Runs an SDK's call over `exchange`. The SDKs drop a failure's raw body and cause, so the failure is kept here. */
export async function callService<Value>(
  service: Service,
  call: (send: typeof fetch) => Promise<Value>,
): Promise<Value> {
  let answer: HttpAnswer | undefined;
  let failure: unknown;
  const send: typeof fetch = async (url, init = {}) => {
    try {
      answer = await exchange(service, new URL(String(url)), init);
      if (answer.status >= 300) throw serviceFailure(answer);
      return new Response(answer.body, { headers: { 'content-type': 'application/json' } });
    } catch (error) {
      failure = error;
      throw error;
    }
  };
  try {
    return await call(send);
  } catch (error) {
    // What is left is a 200 that holds an error, a web page or another API's answer.
    throw failure ?? (answer ? serviceFailure(answer) : error);
  }
}
