import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { dialog, type OpenDialogOptions } from 'electron';
import { readCopy } from '../../clipboard/copy.ts';
import { deleteResults } from '../../exchange/removal.ts';
import { indexSource } from '../../exchange/source-index.ts';
import type { Submission, SubmittedSource } from '../../exchange/submit.ts';
import { errorFrom, needsPassword, SightbridgeError } from '../../protocol/errors.ts';
import { READABLE_EXTENSIONS } from '../../protocol/file-types.ts';
import { resourcePath } from '../../protocol/install.ts';
import type { Started } from '../../protocol/ipc.ts';
import { MESSAGES } from '../../protocol/messages/messages.ts';
import { callsForModel, pagesAskedFor, type Result } from '../../protocol/result.ts';
import { BUILTIN_ENGINE, engineForDepth, isLocalModel, type Settings } from '../../protocol/settings.ts';
import { wait } from '../../supervisor/client.ts';
import { followUpOf } from '../../supervisor/follow-up.ts';
import type { DesktopApp } from '../desktop-app.ts';
import { settle, type StartedJob } from '../jobs.ts';
import type { Library } from '../results/library.ts';
import { dialogParent } from './app-window.ts';
import type { Handlers } from './gate.ts';

type ReadingHandlers = Pick<
  Handlers,
  'readFile' | 'openFiles' | 'readClipboard' | 'readSample' | 'readAgain' | 'askQuestion' | 'cancelJob'
>;

async function chooseFiles(kinds: string): Promise<string[]> {
  const options: OpenDialogOptions = {
    properties: ['openFile', 'multiSelections'],
    // Linux matches these by case, and cameras write capitals.
    filters: [
      { name: kinds, extensions: READABLE_EXTENSIONS.flatMap((extension) => [extension, extension.toUpperCase()]) },
    ],
  };
  return (await dialog.showOpenDialog(dialogParent(), options)).filePaths;
}

/** Going back and forth between depths must not pile up equal readings. */
function answers(reading: Result, { depth = 'ocr', focus, pages, region }: Submission, settings: Settings): boolean {
  const engine = engineForDepth(settings, depth);
  // A local model leaves alone what the built-in engine can tell.
  const wasSpared =
    isLocalModel(settings, engine) && reading.engine === BUILTIN_ENGINE && !reading.notices.some(callsForModel);
  return (
    reading.status === 'done' &&
    reading.kind === 'read' &&
    !reading.outline &&
    (reading.engine === engine || wasSpared) &&
    isDeepStrictEqual(
      [reading.depth, reading.focus, pagesAskedFor(reading), reading.region],
      [depth, focus, pages, region],
    )
  );
}

export function readingHandlers(desktop: DesktopApp, library: Library): ReadingHandlers {
  const { connection } = desktop;
  const { home } = connection;

  /** So that asking twice, by a double click or a repeated key, makes one reading. */
  const underWay = new Map<string, Promise<StartedJob>>();

  function startOne(source: SubmittedSource, { focus, pages, ...fields }: Submission): Promise<StartedJob> {
    const request = { ...fields, focus: focus?.trim() || undefined, pages: pages?.trim() || undefined };
    const content =
      'path' in source ? source.path : createHash('sha256').update(source.name).update(source.bytes).digest('hex');
    const key = JSON.stringify([content, request]);
    const known = underWay.get(key);
    if (known) return known;
    const starting = desktop.jobs.start({ ...request, source });
    const forget = (): boolean => underWay.delete(key);
    underWay.set(key, starting);
    starting.then(({ finished }) => finished).then(forget, forget);
    return starting;
  }

  async function start(sources: SubmittedSource[], submission: Submission): Promise<Started> {
    const { values: jobs, failures } = await settle(sources.map((source) => startOne(source, submission)));
    for (const { finished } of jobs) desktop.reportFailureOf(() => finished);
    return { ids: jobs.map(({ id }) => id), failures };
  }

  /** A want of the password is a question to the user, and leaves no reading in the history. */
  async function untilUnlocked({ id, finished }: StartedJob): Promise<void> {
    const opened = new AbortController();
    const outcome = await wait(connection, id, { signal: opened.signal, onProgress: () => opened.abort() });
    const error = 'result' in outcome ? outcome.result.error : undefined;
    if (!error || !needsPassword(error)) return;
    await finished;
    deleteResults(home, [id]);
    throw errorFrom(error);
  }

  async function startAgain({ source, name, error }: Result, submission: Submission): Promise<StartedJob> {
    if (!source)
      throw new SightbridgeError('source_gone', 'The source of this result is not kept.', 'Open the file again.');
    const job = await startOne({ path: source }, { ...submission, name });
    desktop.reportFailureOf(() => job.finished);
    if (source.endsWith('.pdf') || needsPassword(error)) await untilUnlocked(job);
    return job;
  }

  return {
    readFile: ({ name, bytes, ...options }) => start([{ name, bytes }], options),
    openFiles: async (options) => {
      const paths = await chooseFiles(MESSAGES[desktop.state.language].home.fileKinds);
      return start(
        paths.map((path) => ({ path })),
        options,
      );
    },
    readClipboard: async (options) => start((await readCopy(desktop.clipboard)).sources, options),
    readSample: () => start([{ path: resourcePath('sample.png') }], { depth: 'ocr' }),
    readAgain: async ({ id, ...options }) => {
      const result = library.shown(id).result;
      const earlier = library
        .readingsWith(id)
        .find(
          (reading) =>
            isDeepStrictEqual(reading.marks, result.marks) && answers(reading, options, desktop.settings.current),
        );
      const { id: newId } = earlier ?? (await startAgain(result, options));
      // The new reading has its own copy of the source, and takes the place of a failure in the history.
      if (result.status === 'failed' && !result.text) {
        // The entry keeps its title and pin only while it has a reading.
        await indexSource(home, newId);
        deleteResults(home, [id]);
      }
      return { ids: [newId], failures: [] };
    },
    askQuestion: async ({ id, ...followUp }) => {
      const { result } = library.shown(id);
      return (await startAgain(result, followUpOf(result, followUp))).id;
    },
    cancelJob: (id) => desktop.jobs.cancel(id),
  };
}
