/** The text of the app's notifications. */
import type { Failure } from '../protocol/errors.ts';
import type { Route } from '../protocol/ipc-state.ts';
import { explain, type Language, MESSAGES } from '../protocol/messages/messages.ts';
import type { Result } from '../protocol/result.ts';
import type { Delivery } from './clipboard-jobs.ts';
import type { Announcement } from './notifier.ts';

export function announceFailure(failure: Failure, language: Language, view?: Route): Announcement {
  const { message, fix } = explain(failure, language);
  return { title: message, body: fix, view };
}

export function announceSlow(id: string | undefined, language: Language): Announcement {
  const { stillReading, stillReadingHint } = MESSAGES[language].capture;
  return { title: stillReading, body: stillReadingHint, view: id ? { name: 'result', id } : undefined };
}

function countDoubts(results: Result[]): number {
  return results
    .flatMap(({ pages }) => pages)
    .flatMap(({ lines = [] }) => lines)
    .flatMap(({ doubtful }) => doubtful).length;
}

export function announceDelivery({ results, failures, outcome }: Delivery, language: Language): Announcement {
  const words = MESSAGES[language].notify;
  const view: Route | undefined = results.length > 0 ? { name: 'result', id: results[0].id } : undefined;
  const failure = failures.at(0) ?? results.find(({ error }) => error)?.error;
  if (outcome === 'nothing-read') {
    return failure ? announceFailure(failure, language, view) : { title: words.noText, body: words.leftAlone, view };
  }
  if (outcome === 'cancelled') return { title: words.cancelled, body: words.leftAlone, view };
  if (outcome === 'overtaken') return { title: words.kept, body: words.keptWhy, view };
  const size = words.size(results.reduce((sum, { text }) => sum + text.length, 0));
  const doubts = countDoubts(results);
  const isWhole = !failure && results.every(({ status }) => status === 'done');
  const caution =
    (failure && explain(failure, language).message) ||
    (doubts > 0 && words.doubts(doubts)) ||
    (results.some(({ notices }) => notices.length > 0) && words.warnings);
  return { title: isWhole ? words.copied : words.copiedPartly, body: caution ? `${size} ${caution}` : size, view };
}
