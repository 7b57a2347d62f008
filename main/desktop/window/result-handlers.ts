import type { SystemClipboard } from '../../clipboard/system-clipboard.ts';
import { flatten } from '../../page/tree.ts';
import { SightbridgeError } from '../../protocol/errors.ts';
import type { Overview, ShownPage } from '../../protocol/result-view.ts';
import { pagesAskedFor } from '../../protocol/result.ts';
import { copyResults } from '../result-copy.ts';
import { blockText, chartText, textOfWords, withLinesJoined, wordsWithin } from '../results/copying.ts';
import { type Library, summaryOf } from '../results/library.ts';
import { findInResult, markedWordsOf, wordAt } from '../results/marked-words.ts';
import type { ShownResult } from '../results/shown-result.ts';
import type { Handlers } from './gate.ts';

type ResultHandlers = Pick<
  Handlers,
  | 'listHistory'
  | 'listReadings'
  | 'changeEntry'
  | 'getResult'
  | 'listMarkedWords'
  | 'findInResult'
  | 'getWord'
  | 'correctWord'
  | 'placeWords'
  | 'copyResult'
  | 'copyBlock'
  | 'copyChart'
  | 'copyWords'
>;

function overviewOf(library: Library, shown: ShownResult, revision: string): Overview {
  const { text, pages, outline: _outline, changes: _changes, corrections: _corrections, ...rest } = shown.result;
  return {
    ...rest,
    ...library.labelOf(shown.result),
    revision,
    pageRange: pagesAskedFor(shown.result),
    pagesRead: pages.length,
    isPaged: shown.isPaged,
    hasText: text !== '',
    // A notebook's pages have no size.
    hasPicture: rest.source !== undefined && pages.some(({ width }) => width),
    // A result of release 0.1.0 does not say whether it has tables.
    mayHaveTables: pages.some(({ elements }) => !elements || flatten(elements).some(({ kind }) => kind === 'table')),
    mayJoinLines: pages.some(({ width }) => width) && shown.isTranscript(0),
  };
}

function shownPage({ result }: ShownResult, index: number): ShownPage | undefined {
  if (index >= result.pages.length) return undefined;
  const { number, width, height, error, elements = [] } = result.pages[index];
  const findings = flatten(elements)
    .filter(({ kind }) => !['text', 'code', 'heading', 'table', 'panel'].includes(kind))
    .map((element) => ({ ...element, children: undefined }));
  return { index, number, width, height, error, findings };
}

export function resultHandlers(library: Library, clipboard: SystemClipboard): ResultHandlers {
  async function copyPart(text: string): Promise<void> {
    if (!text)
      throw new SightbridgeError('nothing_to_copy', 'There is no text there.', 'The clipboard was left as it was.');
    await clipboard.writeText(text);
  }

  return {
    listHistory: ({ limit, search }) => library.listEntries(limit, search.trim()),
    listReadings: (id) => library.readingsWith(id).map(summaryOf),
    changeEntry: ({ id, ...changes }) => library.changeEntry(id, changes),

    getResult({ id, page, characters }) {
      const { shown, revision = '' } = library.open(id) ?? {};
      return (
        shown && {
          overview: overviewOf(library, shown, revision),
          page: shownPage(shown, page),
          shown: shown.beginningOf(page, characters),
        }
      );
    },
    // The window asks again as a result is deleted.
    listMarkedWords(id) {
      const opened = library.open(id);
      return opened ? markedWordsOf(opened.shown) : [];
    },
    findInResult({ id, search }) {
      const opened = library.open(id);
      return opened && search.trim() ? findInResult(opened.shown, search) : [];
    },
    getWord: ({ id, ...excerpt }) => wordAt(library.shown(id), excerpt),
    correctWord: ({ id, text, ...edit }) => library.correct(id, { ...edit, text: text.trim() }),
    placeWords: ({ id, page, box }) =>
      wordsWithin(library.shown(id), page, box).flatMap(({ words }) => words.map((word) => word.box)),

    copyResult: ({ id, format }) =>
      format === 'joined'
        ? copyPart(withLinesJoined(library.shown(id)))
        : copyResults(clipboard, [library.shown(id).result], format),
    copyBlock: ({ id, page, start }) => copyPart(blockText(library.shown(id), page, start)),
    copyChart: ({ id, page, chart }) => copyPart(chartText(library.shown(id), page, chart)),
    copyWords: ({ id, page, box }) => copyPart(textOfWords(library.shown(id), page, box)),
  };
}
