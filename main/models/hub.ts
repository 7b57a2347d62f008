/** Downloads a model from the Hugging Face hub or a mirror of it. The bridge never loads this. */
import { constants, mkdir, open } from 'node:fs/promises';
import { Agent, type Dispatcher, EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { messageOf, SightbridgeError } from '../protocol/errors.ts';
import { isLoopback, parseAddress } from '../protocol/locality.ts';
import { bytesOf, type Model, type ModelFile } from './manifest.ts';
import { acceptPart, fileSizeOf, filesLacking, partFileOf } from './stored-files.ts';

const MAKERS_HUB = 'https://huggingface.co';
/** A hub that is blocked often says nothing at all, and an install must not hang on it. */
const LONGEST_SILENCE_MS = 15_000;
const PARTIAL_CONTENT = 206;
const OTHER_WAYS = 'set HF_ENDPOINT to a mirror, or add the model from a folder with --from.';

export interface DownloadOptions {
  /** A mirror's address. */
  endpoint?: string;
  silenceMs?: number;
  signal?: AbortSignal;
  /** In bytes, of the whole model. */
  onProgress?(done: number): void;
}

interface Hub {
  address: URL;
  dispatcher: Dispatcher;
  signal?: AbortSignal;
}

function openHub({ endpoint, signal, silenceMs = LONGEST_SILENCE_MS }: DownloadOptions): Hub {
  const address = parseAddress(`${(endpoint || MAKERS_HUB).trim().replace(/\/+$/, '')}/`);
  if (!address || address.username || address.password) {
    const fix = 'Set it to an address that starts with https:// and holds no password, or unset it.';
    throw new SightbridgeError('bad_endpoint', 'HF_ENDPOINT is not the address of a mirror.', fix);
  }
  const limits = { connectTimeout: silenceMs, headersTimeout: silenceMs, bodyTimeout: silenceMs };
  return { address, signal, dispatcher: isLoopback(address) ? new Agent(limits) : new EnvHttpProxyAgent(limits) };
}

/** `fetch` says only that it failed, and keeps the reason in the error's cause. */
function connectionFailure({ address }: Hub, error: unknown): SightbridgeError {
  return new SightbridgeError(
    'hub_unreachable',
    `The connection to ${address.origin} failed (${messageOf((error as Error).cause ?? error)}).`,
    `Try again, which goes on where this stopped. Otherwise ${OTHER_WAYS}`,
  );
}

async function requestFrom(hub: Hub, { repository, revision, path }: ModelFile, start: number): Promise<Response> {
  const { address, dispatcher, signal } = hub;
  const url = new URL(`${repository}/resolve/${revision}/${path}`, address);
  const headers = { 'accept-encoding': 'identity', ...(start > 0 && { range: `bytes=${start}-` }) };
  const response = await fetch(url, { dispatcher, headers, signal }).catch((error: unknown) => {
    throw connectionFailure(hub, error);
  });
  if (response.ok) return response;
  const message = `${address.origin} answered ${response.status} for ${repository}/${path}.`;
  throw new SightbridgeError('hub_refused', message, `Try later, ${OTHER_WAYS}`);
}

/** Tells a connection that broke from a disk that cannot be written, whose error passes as it is. */
async function* chunksOf(hub: Hub, { body }: Response): AsyncGenerator<Uint8Array> {
  try {
    if (body) yield* body;
  } catch (error) {
    throw connectionFailure(hub, error);
  }
}

async function extendPart(hub: Hub, file: ModelFile, folder: string, onSize: (size: number) => void): Promise<void> {
  const known = await fileSizeOf(partFileOf(folder, file));
  if (known >= file.bytes) return;
  const response = await requestFrom(hub, file, known);
  let at = response.status === PARTIAL_CONTENT ? known : 0;
  await mkdir(folder, { recursive: true });
  // Bytes go to their own places and not to the end, so two commands that run at once write the same file.
  const part = await open(partFileOf(folder, file), constants.O_WRONLY | constants.O_CREAT);
  try {
    for await (const chunk of chunksOf(hub, response)) {
      for (let done = 0; done < chunk.length;)
        done += (await part.write(chunk, done, chunk.length - done, at + done)).bytesWritten;
      at += chunk.length;
      // What is longer than the makers' file is not it, and might never end.
      if (at > file.bytes) return;
      onSize(at);
    }
  } finally {
    await part.close();
  }
}

/** Takes a broken connection up again for as long as each try brings something. */
async function downloadFile(hub: Hub, file: ModelFile, folder: string, onSize: (size: number) => void): Promise<void> {
  const before = await fileSizeOf(partFileOf(folder, file));
  try {
    await extendPart(hub, file, folder, onSize);
  } catch (error) {
    const hasGrown = (await fileSizeOf(partFileOf(folder, file))) > before;
    if (error instanceof SightbridgeError && hasGrown) return downloadFile(hub, file, folder, onSize);
    throw error;
  }
  await acceptPart(folder, file, hub.address.origin);
}

/** Fetches what the folder lacks of the model, going on from any part that an earlier try left. */
export async function downloadModel(model: Model, folder: string, options: DownloadOptions = {}): Promise<void> {
  const hub = openHub(options);
  const lacking = await filesLacking(model, folder);
  let done = bytesOf(model.files) - bytesOf(lacking);
  try {
    for (const file of lacking) {
      await downloadFile(hub, file, folder, (size) => options.onProgress?.(done + size));
      done += file.bytes;
    }
  } finally {
    await hub.dispatcher.destroy();
  }
}
