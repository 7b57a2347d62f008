/**
 * Keeps image blocks from reaching a model that cannot see. A provider that refuses one refuses every later turn
 * too, because the client sends it again each time. The ordinary hooks supply the text. This is no Node: only `$`.
 */
import { HOOK_COMMAND, HOOK_TIMEOUT_MS } from './hook-command.js';

/** The user sees these two under the prompt as well. */
const READ_BY_HOOK = "[Image withheld: see Sightbridge's reading]";
const UNREAD =
  '[Image withheld. Sightbridge did not answer, so you have not seen it: do not guess what it shows, ' +
  'and ask the user to run `sightbridge doctor`.]';
const PASTED_MID_TURN = '[image sent as text]';
const NOT_SENT = { drop: 'Image not sent: send it again when this turn ends.' };
const NOT_ATTACHED = { deny: 'Sightbridge reads this file as text' };
/** The oldest client known to leave out the image of a queued message along with its text. */
const RELAYS_SINCE = '2.1.358';

const isMedia = ({ type }) => type === 'image' || type === 'document';
const hasBlocks = (block) => block.type === 'tool_result' && Array.isArray(block.content);
const mediaIn = (blocks) =>
  blocks.flatMap((block) => (hasBlocks(block) ? mediaIn(block.content) : [block].filter(isMedia)));

function replaceMedia(blocks, textFor) {
  return blocks.map((block) => {
    if (hasBlocks(block)) return { ...block, content: replaceMedia(block.content, textFor) };
    return isMedia(block) ? { type: 'text', text: textFor(block) } : block;
  });
}

/** The blocks' `texts` and the `note` for any other image, or undefined where Sightbridge stands aside. */
async function askSightbridge($, blocks = []) {
  try {
    const stdin = JSON.stringify({ hook_event_name: 'SightbridgeMod', blocks });
    const { exitCode, stdout, stderr } = await $.process.run(HOOK_COMMAND, { stdin, timeoutMs: HOOK_TIMEOUT_MS });
    if (exitCode !== 0) throw new Error(stderr);
    return stdout ? { ...JSON.parse(stdout), note: READ_BY_HOOK } : undefined;
  } catch {
    // With Sightbridge out of reach, the conversation is still worth protecting.
    const baseUrl = await $.env.get('ANTHROPIC_BASE_URL');
    return baseUrl && !/^https:\/\/api\.anthropic\.com(\/|$)/.test(baseUrl) ? { texts: [], note: UNREAD } : undefined;
  }
}

async function withholdFromRow($, event, next) {
  const media = mediaIn(event.message.content);
  if (media.length === 0) return next(event);
  // The prompt's hook has read its images already.
  const unread = media.filter(({ type }) => event.door !== 'prompt' || type !== 'image');
  const answer = await askSightbridge($, unread);
  if (!answer) return next(event);
  const content = replaceMedia(event.message.content, (block) => answer.texts[unread.indexOf(block)] ?? answer.note);
  return next({ ...event, message: { ...event.message, content } });
}

/** A mentioned file is attached where `session.append` cannot see it. */
async function withholdMention($, event, next) {
  const isPlainNotebook =
    /\.ipynb$/i.test(event.path) &&
    (await $.fs.read(event.path).then(
      (text) => !text.includes('"image/'),
      () => false,
    ));
  return isPlainNotebook || !(await askSightbridge($)) ? next(event) : NOT_ATTACHED;
}

/**
 * An image pasted during a turn can only be left out with its whole message. So the message is marked for
 * `leaveOutMarked`, and its words travel as context. Where that cannot work, the draft stays in the prompt box.
 */
async function relayMidTurn($, event, next) {
  const isMarked = event.text.includes(PASTED_MID_TURN);
  const answer = event.turnId && event.attachments?.length && (await askSightbridge($));
  if (!answer && !(event.turnId && isMarked)) return next(event);
  const { version } = await $.session.version();
  const isOlder = version.localeCompare(RELAYS_SINCE, 'en', { numeric: true }) < 0;
  if (isOlder || event.command || event.attachments?.some(({ type }) => type !== 'image')) return NOT_SENT;
  const words = `The user sent this message while you were working. Address it as you continue:\n${event.text}\n${answer?.note ?? ''}`;
  await $.ui.log(`Queued as text: ${event.text}`);
  const text = isMarked ? event.text : `${event.text} ${PASTED_MID_TURN}`;
  return next({ ...event, text, context: [...(event.context ?? []), words] });
}

function leaveOutMarked($, event, next) {
  return event.text.includes(PASTED_MID_TURN) ? { text: null } : next(event);
}

// The client skips a handler that throws, and the image would go out: each has a fallback that withholds it.
export const register = (on) => {
  on('session.append', withholdFromRow).catch(($, event, next) =>
    next({ ...event, message: { ...event.message, content: replaceMedia(event.message.content, () => UNREAD) } }),
  );
  on('prompt.mention', { path: /\.(png|jpe?g|gif|webp|pdf|ipynb)$/i }, withholdMention).catch(($, event, next) =>
    next.called ? next(event) : NOT_ATTACHED,
  );
  on('prompt.submit', relayMidTurn).catch(($, event, next) =>
    next.called || !event.attachments?.length ? next(event) : NOT_SENT,
  );
  on('prompt.attachment', { type: 'queued_command' }, leaveOutMarked);
};
