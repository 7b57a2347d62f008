/** OpenCode's plugin: gives a model that cannot see the reading of each image and PDF, and keeps the file from it. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const UNREAD =
  '[Image withheld. Sightbridge did not answer, so you have not seen it: do not guess what it shows, ' +
  'and ask the user to run `sightbridge doctor`.]';

const isMedia = (mime = '') => mime.startsWith('image/') || mime === 'application/pdf';
const isMediaPart = (part) => part.type === 'file' && isMedia(part.mime);
const fileOfPart = ({ mime, filename, url }) => ({ mime, name: filename, data: url.split(';base64,')[1] });
const textPart = ({ id, sessionID, messageID }, text) => ({
  id,
  sessionID,
  messageID,
  type: 'text',
  synthetic: true,
  text,
});

/** An MCP tool gives an image either as such or as an embedded resource. */
function fileOfBlock({ data, mimeType, resource }) {
  const file = { mime: mimeType ?? resource?.mimeType, data: data ?? resource?.blob };
  return file.data && isMedia(file.mime) ? file : undefined;
}

async function runHook({ command, args, timeoutMs }, event) {
  const running = promisify(execFile)(command, args, { timeout: timeoutMs, maxBuffer: Infinity, windowsHide: true });
  // A launcher that fails before it has read its input is reported by `running`.
  running.child.stdin.on('error', () => {}).end(JSON.stringify(event));
  return JSON.parse((await running).stdout);
}

/** `hook` says how to start `sightbridge hook`. */
export const pluginUsing =
  (hook) =>
  async ({ client }) => {
    let providerSettings = {};
    const modelOfSession = new Map();
    /** By the ID of the part, for files that are in the history as files. */
    const earlierTexts = new Map();

    /** Only OpenCode's catalogue is believed, because a gateway may serve any model under any name. */
    async function inputsOf({ providerID, modelID } = {}) {
      const { api, options } = providerSettings[providerID] ?? {};
      if (api || options?.baseURL) return {};
      const { data } = await client.config.providers();
      return data?.providers.find(({ id }) => id === providerID)?.models[modelID]?.capabilities.input ?? {};
    }

    /** A text for each file, or null for one that goes to the model as it is. */
    async function textsFor(sessionID, files, prompt) {
      if (files.length === 0) return [];
      const inputs = await inputsOf(modelOfSession.get(sessionID));
      const attachments = files.map(({ mime, name, data }) => ({
        name,
        data,
        modelSees: inputs[mime === 'application/pdf' ? 'pdf' : 'image'] === true,
      }));
      const { texts, message } = await runHook(hook, {
        hook_event_name: 'SightbridgeAttachments',
        attachments,
        prompt,
      }).catch(() => ({ texts: attachments.map(({ modelSees }) => (modelSees ? null : UNREAD)) }));
      if (message) client.tui.showToast({ body: { message, variant: 'info' } }).catch(() => {});
      return texts;
    }

    /** A tool's result has no text parts, so the readings join its output. */
    function moveIntoOutput(result, textOf) {
      result.output = [result.output, ...result.attachments.map(textOf)].filter(Boolean).join('\n\n');
      result.attachments = result.attachments.filter((part) => !textOf(part));
    }

    function replaceParts(parts, textOf) {
      for (const [index, part] of parts.entries()) if (textOf(part)) parts[index] = textPart(part, textOf(part));
    }

    async function readParts(sessionID, parts, prompt) {
      const media = parts.filter(isMediaPart);
      const texts = await textsFor(sessionID, media.map(fileOfPart), prompt);
      return (part) => texts[media.indexOf(part)];
    }

    return {
      async 'config'({ provider = {} }) {
        providerSettings = provider;
      },

      // This runs before the message is stored, so the request for the session's title has no image either.
      async 'chat.message'({ sessionID }, { message, parts }) {
        modelOfSession.set(sessionID, message.model);
        const words = parts.filter(({ type, synthetic }) => type === 'text' && !synthetic).map(({ text }) => text);
        replaceParts(parts, await readParts(sessionID, parts, words.join('\n')));
      },

      async 'tool.execute.after'({ sessionID }, result) {
        if (result?.attachments) moveIntoOutput(result, await readParts(sessionID, result.attachments));
        else if (Array.isArray(result?.content)) {
          const blocks = result.content.filter(fileOfBlock);
          const texts = await textsFor(sessionID, blocks.map(fileOfBlock));
          result.content = result.content.map((block) => {
            const text = texts[blocks.indexOf(block)];
            return text ? { type: 'text', text } : block;
          });
        }
      },

      // The history has files from before the install, and from turns with a model that could see.
      async 'experimental.chat.messages.transform'(_, { messages }) {
        const latest = messages.findLast(({ info }) => info.role === 'user')?.info;
        if (!latest) return;
        modelOfSession.set(latest.sessionID, latest.model);
        const keyOf = (part) => `${latest.model.providerID}/${latest.model.modelID}/${part.id}`;
        const parts = messages.flatMap((message) => message.parts);
        const results = parts.map(({ state }) => state).filter((state) => state?.attachments && !state.time.compacted);
        const unread = [...parts, ...results.flatMap(({ attachments }) => attachments)]
          .filter((part) => isMediaPart(part) && !earlierTexts.has(keyOf(part)))
          // Only so many are read at once, and the latest matter most.
          .reverse();
        const newText = await readParts(latest.sessionID, unread);
        for (const part of unread) earlierTexts.set(keyOf(part), newText(part));
        const textOf = (part) => earlierTexts.get(keyOf(part));
        for (const message of messages) replaceParts(message.parts, textOf);
        for (const result of results) moveIntoOutput(result, textOf);
      },
    };
  };
