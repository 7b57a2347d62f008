/** Goes through the chosen pages in order, with progress, until they end or the user cancels. */
import type { PagedDocument } from '../documents/document.ts';
import type { OnPages, ReadingContext } from './context.ts';
import type { PageSteps, Step } from './page-steps.ts';

export async function readPages(
  document: PagedDocument,
  numbers: number[],
  steps: PageSteps,
  context: ReadingContext,
  onPages: OnPages,
): Promise<Step[]> {
  const done: Step[] = [];
  const work = { pages: 0, milliseconds: 0 };
  const report = (): void =>
    onPages({
      pages: done.map((step) => step.page),
      pageCount: document.pageCount,
      pagesDone: done.length,
      pagesTotal: numbers.length,
      secondsLeft: work.pages
        ? Math.ceil(((numbers.length - done.length) * work.milliseconds) / work.pages / 1000)
        : undefined,
    });

  async function next(): Promise<Step[]> {
    // Documents come in stretches: after a scan, the next page is seldom a quick one.
    const mayBeQuick = document.format === 'pdf' && done.at(-1)?.page.method !== 'ocr';
    const run = mayBeQuick ? await steps.readRun(document, numbers.slice(done.length)) : [];
    if (run.length > 0) return run.map((page) => ({ page, origin: 'read' }));
    return [await steps.readOne(numbers[done.length], document.withPage, document.pageCount > 1)];
  }

  try {
    while (done.length < numbers.length && !context.signal.aborted) {
      report();
      const start = performance.now();
      const added = await next();
      done.push(...added);
      if (added[0].origin !== 'read') continue;
      work.pages += added.length;
      work.milliseconds += performance.now() - start;
    }
  } catch (error) {
    if (!context.signal.aborted) throw error;
  }
  return done;
}
