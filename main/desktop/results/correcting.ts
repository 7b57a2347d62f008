/** Takes a correction into every reading of a source. The bridge gives it to those that are made later. */
import { isDeepStrictEqual } from 'node:util';
import type { Home } from '../../exchange/home.ts';
import { changeNotes, readNotes } from '../../exchange/notes.ts';
import { originalResult, reviseResult } from '../../exchange/revisions.ts';
import { keptWordBoxes } from '../../exchange/sources.ts';
import {
  type Correction,
  findWords,
  nearestExcerpt,
  replacedInPage,
  type Replacement,
  replacementOf,
  spliced,
  withCopiesReplaced,
} from '../../page/correction.ts';
import { SightbridgeError } from '../../protocol/errors.ts';
import type { Result } from '../../protocol/result.ts';
import { BUILTIN_ENGINE } from '../../protocol/settings.ts';
import { toPageResult } from '../../writers/page-json.ts';
import { type MarkedWord, wordAt } from './marked-words.ts';
import { type PageExcerpt, ShownResult } from './shown-result.ts';

/** A comparison quotes the earlier file too. */
const tellsOfOneSource = ({ kind }: Result): boolean => kind !== 'compare';

/** `mayRetell` says whether a text that is not the page's own, such as a summary, changes with it. */
function replacedOnPage(shown: ShownResult, replacement: Replacement, mayRetell: boolean): Result | undefined {
  const { result } = shown;
  const index = tellsOfOneSource(result) ? result.pages.findIndex(({ number }) => number === replacement.page) : -1;
  if (index < 0) return undefined;
  const { model, transcript } = shown.traceOf(index);
  const [excerpt, changed] = [findWords(replacement.from, replacement, transcript), replacedInPage(model, replacement)];
  if (!excerpt || !changed) return undefined;

  const retold = (text: string): string =>
    mayRetell ? withCopiesReplaced(text, transcript.text, excerpt, replacement.to) : text;
  const old = result.pages[index];
  const { text, lines, elements } = toPageResult(changed);
  const page = old.elements ? { ...old, text, lines, elements } : { ...old, lines, text: retold(old.text) };
  const copies = mayRetell ? shown.copiesOf({ page: index, ...excerpt }) : [];
  const section =
    shown.sectionText(index) === old.text
      ? page.text
      : copies.reduceRight((whole, copy) => spliced(whole, copy, replacement.to), shown.sectionText(index));
  return {
    ...result,
    text: spliced(result.text, shown.sections[shown.textPageOf(index)], section),
    pages: result.pages.map((other) => (other === old ? page : other)),
    findings: result.pages.length === 1 ? result.findings?.map(retold) : result.findings,
  };
}

function replacedInAnswer(shown: ShownResult, { from, to, at = 0 }: Replacement): Result | undefined {
  const { result } = shown;
  const excerpt = nearestExcerpt(from, result.text, at);
  if (!excerpt) return undefined;
  const revised = shown.revised({ ...result, text: spliced(result.text, excerpt, to) });
  // A vision model's full text is that of its pages too.
  const pages = result.pages.map((page, index) =>
    !page.elements && page.text === shown.sectionText(index) ? { ...page, text: revised.sectionText(index) } : page,
  );
  return { ...revised.result, pages };
}

/** A model's part is the last lines of the text, and no correction adds a line. */
function modelTextOf(revised: string, { text, modelText }: Result): string | undefined {
  if (!modelText || !text.endsWith(modelText)) return modelText;
  return revised.split('\n').slice(-modelText.split('\n').length).join('\n');
}

/** The result as it was published, which may have had corrections already, with just these. */
export function withOnly(corrections: Correction[], original: ShownResult): Result {
  const { id, engine, modelText, corrections: published = [] } = original.result;
  const isAmong = (some: Correction[], one: Correction): boolean => some.some((other) => isDeepStrictEqual(other, one));
  const applied = published.filter((one) => isAmong(corrections, one));
  // A vision model read the pixels for itself, so its words are not to be turned into OCR's mistake.
  const isFromOcr = engine === BUILTIN_ENGINE || modelText !== undefined;
  let shown = original;
  for (const { original: to, text: from, ...place } of published.filter((one) => !applied.includes(one)).reverse()) {
    shown = shown.revised(replacedOnPage(shown, { ...place, from, to }, isFromOcr) ?? shown.result);
  }
  for (const correction of corrections.filter((one) => !isAmong(published, one))) {
    const replacement = replacementOf(correction);
    const changed =
      correction.answer === id ? replacedInAnswer(shown, replacement) : replacedOnPage(shown, replacement, true);
    if (!changed) continue;
    shown = shown.revised(changed);
    applied.push(correction);
  }
  return shown === original
    ? original.result
    : {
        ...shown.result,
        modelText: modelTextOf(shown.result.text, original.result),
        corrections: applied.length > 0 ? applied : undefined,
      };
}

function placeOf(shown: ShownResult, word: MarkedWord): Pick<Correction, 'page' | 'box' | 'answer' | 'at'> {
  const { id, pages } = shown.result;
  const origin = tellsOfOneSource(shown.result) ? shown.originOf(word) : undefined;
  if (!origin) return { answer: id, at: shown.sections[word.page].start + word.start };
  const { transcript } = shown.traceOf(origin.page);
  const lines = transcript.linesAt(origin);
  if (lines.length !== 1 || origin.start < lines[0].start || origin.end > lines[0].end)
    throw new SightbridgeError(
      'several_lines',
      'These words stand on more than one line.',
      'Correct one line at a time.',
    );
  const [box] = transcript.boxesOf(origin);
  return { page: pages[origin.page].number, ...(box ? { box } : { at: origin.start }) };
}

export interface Edit extends PageExcerpt {
  /** What the user saw there. */
  shown: string;
  /** The original brings the reading back. */
  text: string;
}

/** The corrections of a source after one more edit. */
export function withEdit(corrections: Correction[], shown: ShownResult, { text, ...edit }: Edit): Correction[] {
  const word = wordAt(shown, { page: edit.page, start: edit.start, end: edit.end });
  if (word.text !== edit.shown)
    throw new SightbridgeError('text_changed', 'The text has changed meanwhile.', 'Choose the word again.');
  const others = corrections.filter((other) => !isDeepStrictEqual(other, word.correction));
  const { original, ...rest } = word.correction ?? { original: word.text, ...placeOf(shown, word), doubt: word.doubt };
  // Typing a doubtful word as it stands confirms it.
  const isUndone = text === original && (word.correction !== undefined || !word.doubt);
  // As it will be stored, without undefined keys, so that it equals itself in a result.
  return isUndone ? others : [...others, JSON.parse(JSON.stringify({ original, ...rest, text }))];
}

export function correctSource(home: Home, entry: string, ids: string[], shown: ShownResult, edit: Edit): void {
  const corrections = withEdit(readNotes(home, entry).corrections ?? [], shown, edit);
  changeNotes(home, entry, { corrections });
  for (const id of ids) {
    const original = originalResult(home, id);
    if (original)
      reviseResult(home, original, withOnly(corrections, new ShownResult(original, () => keptWordBoxes(home, id))));
  }
}
