/** Finds the answer in a model's reply, or why there is none. */
import { EngineError, type Reply } from '../../engines/vision-engine.ts';
import { isLoop } from './loops.ts';

const OPENING_TAG = /^\s*<(think|thinking|reasoning)>/i;
const CLOSING_TAG = /<\/(?:think|thinking|reasoning)>/i;
/** The prompts ask for this word, because a client or gateway may drop an image and carry on. */
const SAW_NOTHING = /^\W*NO_IMAGE\b/;
const RAISE_THE_CAP = 'Add the engine again with a higher --max-tokens, or ask for a region or fewer pages.';
const TRY_ANOTHER = 'Try again, or choose another model.';

const FAULTS = {
  engine_refused: ['The model refused to answer.', TRY_ANOTHER],
  engine_blind: [
    'The model says that no image reached it.',
    'Choose a vision model, on a server that passes images on.',
  ],
  engine_reasoning_only: [
    'The model gave only its reasoning, and no answer.',
    'Choose a model that does not think, or a higher --max-tokens.',
  ],
  engine_empty: ["The model's answer was empty.", TRY_ANOTHER],
  engine_loop: ["The model's answer repeated itself in a loop.", TRY_ANOTHER],
  engine_cut_off: ["The model's answer was cut off at its token limit.", RAISE_THE_CAP],
} as const;
type Fault = keyof typeof FAULTS;
const WORTH_A_SECOND_TRY: Fault[] = ['engine_reasoning_only', 'engine_empty', 'engine_loop'];

/** The service worked, and the reply is of no use. */
export class BadReply extends EngineError {
  /** As far as it got. */
  readonly text: string;

  constructor(code: Fault, text: string) {
    const [message, fix] = FAULTS[code];
    super({ code, message, fix }, { retryAfterMs: WORTH_A_SECOND_TRY.includes(code) ? 0 : undefined });
    this.text = text;
  }
}

/** Only a leading block is reasoning, since a screenshot can show such a tag too. */
function withoutReasoning(text: string, source: string): string {
  const closing = CLOSING_TAG.exec(text);
  const opens = OPENING_TAG.test(text);
  if (OPENING_TAG.test(source) && text.split(CLOSING_TAG).length <= source.split(CLOSING_TAG).length) return text;
  if (!closing) return opens ? '' : text;
  // Some chat templates write the opening tag themselves.
  const orphan = !/<(?:think|thinking|reasoning)>/i.test(text.slice(0, closing.index)) && !CLOSING_TAG.test(source);
  return opens || orphan ? text.slice(closing.index + closing[0].length) : text;
}

/** `source` is what the model was reading, as far as we know it. Throws a `BadReply`. */
export function answerIn(reply: Reply, source: string): string {
  const said = withoutReasoning(reply.text, source);
  // The first line keeps its indentation.
  const text = said.replace(/^\s*\n/, '').trimEnd();
  if (reply.ending === 'refused') throw new BadReply('engine_refused', text);
  if (!text) throw new BadReply(reply.reasoned || said !== reply.text ? 'engine_reasoning_only' : 'engine_empty', text);
  if (SAW_NOTHING.test(text) && !source.includes('NO_IMAGE')) throw new BadReply('engine_blind', text);
  if (isLoop(text, source)) throw new BadReply('engine_loop', text);
  if (reply.ending === 'cut-off') throw new BadReply('engine_cut_off', text);
  return text;
}
