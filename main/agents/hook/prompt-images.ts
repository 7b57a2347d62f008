/** The images of a prompt, in its order. They come from the client's own copies, never from the clipboard. */
import { existsSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { PASTE_MARKER, type PromptEvent } from './events.ts';
import { filesNamedIn } from './prompt-paths.ts';
import type { Wanted } from './reader.ts';

const LONGEST_FOCUS = 2000;
const ANY_CLIENTS_MARKER = /\[(?:Image|PDF) #?\d+\]/g;
const PASTE_EXTENSIONS = ['png', 'jpg', 'jpeg', 'gif', 'webp'];
const REPORT_TAG = /<(task-notification|(?:teammate|cross-session|agent)-message|channel(?= source=))[\s>]/g;

interface Placed {
  name: string;
  path?: string;
  position: number;
}

/** Where clients keep a paste when they tell the hook nothing of it. The place has changed between versions. */
function cachedPaste({ session_id = '', transcript_path = '' }: PromptEvent, number: number): string | undefined {
  const user = process.getuid ? `claude-${process.getuid()}` : 'claude';
  const project = basename(dirname(transcript_path));
  const folders = [
    ...[process.env.CLAUDE_CODE_TMPDIR ?? tmpdir(), '/tmp'].map((root) =>
      join(root, user, project, session_id, 'images'),
    ),
    join(process.env.CLAUDE_CONFIG_DIR ?? join(homedir(), '.claude'), 'image-cache', session_id),
  ];
  return folders
    .flatMap((folder) => PASTE_EXTENSIONS.map((extension) => join(folder, `${number}.${extension}`)))
    .find(existsSync);
}

function pastes(event: PromptEvent, prompt: string): Placed[] {
  const positions = new Map(
    [...prompt.matchAll(PASTE_MARKER)].reverse().map((marker) => [Number(marker[1]), marker.index]),
  );
  const markers = [...positions]
    .sort(([a], [b]) => a - b)
    .map(([number, position]) => ({ number, position, name: `Image #${number}` }));
  const attached = event.attachments?.filter(({ type }) => type === 'image');
  if (!attached?.length) return markers.map((marker) => ({ ...marker, path: cachedPaste(event, marker.number) }));
  // Attachments come in the order of pasting. Lower numbers that are left over refer to earlier turns.
  const theirs = markers.length >= attached.length ? markers.slice(-attached.length) : [];
  return attached.map(({ file_path }, index) => {
    const marker = theirs.at(index);
    const path = file_path ?? (marker && cachedPaste(event, marker.number));
    return { name: marker?.name ?? `Attached image ${index + 1}`, path, position: marker?.position ?? -1 };
  });
}

/**
 * The client submits reports from tasks and other agents as prompts. A file that they name is not the user's request,
 * and reading it would pass by the client's permissions. The last closing tag counts, as a report can hold one itself.
 */
function usersWords(prompt: string): string {
  const seen = new Set<string>();
  let [words, from] = ['', 0];
  for (const { 1: tag, index } of prompt.matchAll(REPORT_TAG)) {
    if (index < from || seen.has(tag)) continue;
    seen.add(tag);
    const closing = prompt.lastIndexOf(`</${tag}>`);
    if (closing > index) [words, from] = [words + prompt.slice(from, index), closing + `</${tag}>`.length];
  }
  return words + prompt.slice(from);
}

export function focusOf(prompt: string): string | undefined {
  return prompt.replace(ANY_CLIENTS_MARKER, '').trim().slice(0, LONGEST_FOCUS) || undefined;
}

export function imagesOfPrompt(event: PromptEvent): Wanted[] {
  const prompt = usersWords(event.prompt ?? '');
  const files = filesNamedIn(prompt, event.cwd ?? process.cwd()).map((file) => ({
    ...file,
    name: basename(file.path),
  }));
  const focus = focusOf(prompt);
  return [...pastes(event, prompt), ...files]
    .sort((a, b) => a.position - b.position)
    .map(({ name, path }) => ({ name, source: path ? { path } : undefined, focus }));
}
