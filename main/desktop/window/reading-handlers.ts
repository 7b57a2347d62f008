import { isDeepStrictEqual } from 'node:util';
import { dialog, type OpenDialogOptions } from 'electron';
import { readCopy } from '../../clipboard/copy.ts';
import { listReadings } from '../../exchange/history.ts';
import { deleteResults } from '../../exchange/removal.ts';
import { readResult } from '../../exchange/results.ts';
import type { Submission, SubmittedSource } from '../../exchange/submit.ts';
import { SightbridgeError } from '../../protocol/errors.ts';
import { READABLE_EXTENSIONS } from '../../protocol/file-types.ts';
import { resourcePath } from '../../protocol/install.ts';
import type { Started } from '../../protocol/ipc.ts';
import { MESSAGES } from '../../protocol/messages/messages.ts';
import { pagesAskedFor, type Result } from '../../protocol/result.ts';
import { engineForDepth, type Settings } from '../../protocol/settings.ts';
import type { DesktopApp } from '../desktop-app.ts';
import { settle } from '../jobs.ts';
import { dialogParent } from './app-window.ts';
import type { Handlers } from './gate.ts';

type ReadingHandlers = Pick<
  Handlers,
  'readFile' | 'openFiles' | 'readClipboard' | 'readSample' | 'readAgain' | 'cancelJob'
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
  return (
    reading.status === 'done' &&
    reading.kind === 'read' &&
    !reading.outline &&
    reading.engine === engineForDepth(settings, depth) &&
    isDeepStrictEqual(
      [reading.depth, reading.focus, pagesAskedFor(reading), reading.region],
      [depth, focus, pages, region],
    )
  );
}

export function readingHandlers(desktop: DesktopApp): ReadingHandlers {
  async function start(sources: SubmittedSource[], { focus, pages, ...fields }: Submission): Promise<Started> {
    const request = { ...fields, focus: focus?.trim() || undefined, pages: pages?.trim() || undefined };
    const { values: jobs, failures } = await settle(
      sources.map((source) => desktop.jobs.start({ ...request, source })),
    );
    for (const { finished } of jobs) desktop.reportFailureOf(() => finished);
    return { ids: jobs.map(({ id }) => id), failures };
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
      const { home } = desktop.connection;
      const { source, name, status, text } = readResult(home, id) ?? {};
      if (!source)
        throw new SightbridgeError('source_gone', 'The source of this result is not kept.', 'Open the file again.');
      const earlier = listReadings(home, id).find((reading) => answers(reading, options, desktop.settings.current));
      if (earlier && !options.password) return { ids: [earlier.id], failures: [] };
      const started = await start([{ path: source }], { ...options, name });
      // The new request has its own copy of the source, and takes the place of a failure in the history.
      if (started.ids.length > 0 && status === 'failed' && !text) deleteResults(home, [id]);
      return started;
    },
    cancelJob: (id) => desktop.jobs.cancel(id),
  };
}
