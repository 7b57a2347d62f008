/** The answer to a request of the kind `save`: the path of a file that was made from the built-in reading. */
import type { Answer } from '../protocol/result.ts';
import type { ModelFormat } from '../protocol/save-formats.ts';
import type { SourceReading } from '../reading/source-reading.ts';
import { FILE_WRITERS, type FileSource } from '../writers/files.ts';
import type { AnalysisContext } from './context.ts';
import { verbatimAnswer } from './verbatim-answer.ts';

export async function saveAs(
  format: ModelFormat,
  reading: SourceReading,
  source: Omit<FileSource, 'pause'>,
  context: AnalysisContext,
): Promise<Answer> {
  context.signal.throwIfAborted();
  const bytes = await context.turn('save', () =>
    FILE_WRITERS[format](reading.pages, { ...source, pause: context.pause }),
  );
  return { ...verbatimAnswer(reading), text: context.keepFile(format, bytes), pages: [] };
}
