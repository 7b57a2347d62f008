/** Turns a service's complaint into a cause, a fix, and whether to try again. */
import { quote } from './quote.ts';
import { EngineError } from './vision-engine.ts';

export interface Complaint {
  /** Absent where an agent CLI does not pass it on. */
  status?: number;
  /** Without the key. */
  body: string;
  retryAfter?: string;
}

const NO_VISION = new RegExp(
  [
    /(?:not|n't|no longer) support\w* (?:\w+ ){0,2}(?:image|vision|multi-?modal)(?! (?:format|type|size))/,
    /(?:image|vision|multi-?modal)\w{0,20}(?: (?:input|content|url)s?)? (?:is |are )?(?:not |un|only )supported/,
    /not an? (?:multi-?modal|vision)|no endpoints found that support image|mmproj|text-only/,
    /unknown variant .{0,3}image|messages\.content\.type|不支持(?:图[片像]|视觉|多模态)/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'i',
);
const TOO_LARGE =
  /context[ _](?:length|size|window)|exceed_context|prompt is too long|model length|too many images|at most \d+ image/i;
const NO_CREDIT = /insufficient[ _](?:quota|balance)|credit balance|余额不足/i;
const NOT_LOGGED_IN = /not logged in|\/login|invalid api key|unauthori[sz]ed|authentication/i;
/** Gemini answers 400, and not 401. */
const BAD_KEY = /API key not valid|API key expired|API_KEY_INVALID|pass a valid API key/i;
/** Anthropic's, Gemini's, OpenAI's and OpenRouter's words for a country that they do not serve. */
const WRONG_REGION =
  /Request not allowed|location is not supported|territory not supported|not available in your region/i;
const REQUEST_TIMEOUT = 408;

/** Services nest their sentence in one or two layers of JSON. */
function sentenceOf(body: string): string {
  try {
    // Gemini sends a list of one.
    const [parsed] = [JSON.parse(body)].flat();
    const inner: unknown = parsed.error?.message ?? parsed.message ?? parsed.error ?? parsed.detail;
    return typeof inner === 'string' ? sentenceOf(inner) : body;
  } catch {
    return body;
  }
}

/** Retry-After is a number of seconds or a date. */
function delayOf(retryAfter: string = ''): number {
  const delay = Number.isNaN(Number(retryAfter)) ? Date.parse(retryAfter) - Date.now() : Number(retryAfter) * 1000;
  return delay > 0 ? delay : 0;
}

export function serviceFailure({ status = 0, body, retryAfter }: Complaint): EngineError {
  const sentence = sentenceOf(body);
  const said = [status && `HTTP ${status}`, sentence.trim() && quote(sentence)].filter(Boolean).join(', ');
  const failure = (code: string, cause: string, fix: string, retryAfterMs?: number): EngineError =>
    new EngineError({ code, message: said ? `${cause} (${said}).` : `${cause}.`, fix }, { retryAfterMs });

  // The words come before the status, because some servers answer 500 for a model without vision.
  if (NO_VISION.test(sentence)) {
    return failure(
      'engine_no_vision',
      'The model does not accept images',
      'Choose a vision model with `sightbridge engine add`.',
    );
  }
  if (status === 413 || TOO_LARGE.test(body)) {
    const fix =
      'Give the model a longer context on its server, or add the engine with a lower --max-side or --max-tokens.';
    return failure('engine_too_large', 'The request is too large for the model', fix);
  }
  if (status === 402 || NO_CREDIT.test(body))
    return failure('engine_error', 'The account is out of credit', 'Top it up.');
  if (WRONG_REGION.test(sentence)) {
    const fix = 'A new key will not help. Check where the service is offered and any proxy, or choose another service.';
    return failure('engine_region', 'The service refuses requests from this region or network', fix);
  }
  if (status === 401 || status === 403 || BAD_KEY.test(body) || (!status && NOT_LOGGED_IN.test(body))) {
    const fix = 'Add the engine again with a valid key (--key-env or --key-stdin), or log in to its agent CLI.';
    return failure('engine_unauthorised', 'The key or login was refused', fix);
  }
  if (status === 429) {
    const delay = delayOf(retryAfter);
    const fix = delay ? `Try again in ${Math.ceil(delay / 1000)} s.` : 'Try again later.';
    return failure('engine_busy', "The service's rate limit is reached", fix, delay);
  }
  if (status >= 500 || status === REQUEST_TIMEOUT) {
    return failure(
      'engine_error',
      'The service failed',
      "Try again later, or look at the server's log.",
      delayOf(retryAfter),
    );
  }
  if (status >= 300 && status < 400) {
    const fix = 'Add the engine with the address that really answers.';
    return failure('engine_error', 'The server sent a redirect, which is never followed', fix);
  }
  const fix = "Check the address and the model's name in `sightbridge engine list`.";
  return failure('engine_error', status === 404 ? 'The model or address was not found' : 'The request failed', fix);
}
