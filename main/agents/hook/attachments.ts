/** Answers OpenCode's plugin, which hands over the files themselves and takes a text for each. */
import { messageForUser } from './context.ts';
import type { AttachmentsEvent } from './events.ts';
import { focusOf } from './prompt-images.ts';
import { formatSighting, fromBase64, type Reader } from './reader.ts';

interface AttachmentTexts {
  /** Null for a file that goes to the model as it is. */
  texts: (string | null)[];
  message: string;
}

export async function attachmentsAsText(
  reader: Reader,
  { attachments, prompt = '' }: AttachmentsEvent,
): Promise<AttachmentTexts> {
  const { agentPlugin, handOverCharacters } = reader.settings;
  const toRead = attachments.filter(({ modelSees }) => (agentPlugin === 'auto' ? !modelSees : agentPlugin === 'on'));
  const sightings = await reader.read(
    toRead.map(({ name, data }, index) => ({
      ...fromBase64(name || `Attachment ${index + 1}`, data),
      focus: focusOf(prompt),
    })),
  );
  const texts = new Map(toRead.map((file, index) => [file, formatSighting(sightings[index], handOverCharacters)]));
  return { texts: attachments.map((file) => texts.get(file) ?? null), message: messageForUser(sightings) };
}
