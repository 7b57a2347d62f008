import { parseArgs } from 'node:util';
import { loadSettings } from '../../exchange/settings-file.ts';
import { connect } from '../../supervisor/connection.ts';
import { isPluginActive } from '../policy.ts';
import { attachmentsAsText } from './attachments.ts';
import { messageForUser, shareContext } from './context.ts';
import type { HookEvent } from './events.ts';
import { imagesOfPrompt } from './prompt-images.ts';
import { Reader, type Wanted } from './reader.ts';
import { fileOfRead, outputAsText, readBlocks } from './tool-output.ts';

/** What the client allows a hook that was installed with no timeout. */
const DEFAULT_TIMEOUT_SECONDS = 30;

/** The installer passes the timeout that it gave the client. */
function timeoutMs(): number {
  const { values } = parseArgs({ options: { timeout: { type: 'string' } }, strict: false });
  return (Number(values.timeout) || DEFAULT_TIMEOUT_SECONDS) * 1000;
}

async function addContext(reader: Reader, hookEventName: string, wanted: Wanted[]): Promise<object | undefined> {
  if (wanted.length === 0) return undefined;
  const sightings = await reader.read(wanted);
  const additionalContext = shareContext(sightings, reader.settings.handOverCharacters);
  return { hookSpecificOutput: { hookEventName, additionalContext }, systemMessage: messageForUser(sightings) };
}

/** Undefined leaves the event as it is. */
export async function answerEvent(event: HookEvent): Promise<object | undefined> {
  const connection = connect();
  const { settings } = loadSettings(connection.home);
  const reader = new Reader(connection, settings, timeoutMs());
  if (event.hook_event_name === 'SightbridgeAttachments') return attachmentsAsText(reader, event);
  if (!isPluginActive(settings, process.env.ANTHROPIC_BASE_URL)) return undefined;
  const hookEventName = event.hook_event_name;
  switch (hookEventName) {
    case 'UserPromptSubmit':
      return addContext(reader, hookEventName, imagesOfPrompt(event));
    case 'PostToolUseFailure':
      return addContext(reader, hookEventName, [fileOfRead(event)]);
    case 'PostToolUse': {
      const updatedToolOutput = await outputAsText(reader, event);
      return updatedToolOutput && { hookSpecificOutput: { hookEventName, updatedToolOutput } };
    }
    case 'SightbridgeMod':
      return { texts: await readBlocks(reader, event.blocks, 'the conversation') };
  }
}
