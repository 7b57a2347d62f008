import type { Language, Messages } from '../main/protocol/messages/messages.ts';

const isSameDay = (a: Date, b: Date): boolean => a.toDateString() === b.toDateString();

export function fullTime(iso: string, language: Language): string {
  return new Date(iso).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
}

export const timeOfDay = (iso: string, language: Language): string =>
  new Date(iso).toLocaleString(language, { timeStyle: 'short' });

/** The time for today, and else the day. */
export function shortTime(iso: string, language: Language): string {
  const date = new Date(iso);
  if (isSameDay(date, new Date())) return timeOfDay(iso, language);
  return date.toLocaleString(language, { month: 'short', day: 'numeric' });
}

export function dayName(iso: string, language: Language, words: Messages['entry']): string {
  const [date, now] = [new Date(iso), new Date()];
  if (isSameDay(date, now)) return words.today;
  if (isSameDay(date, new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1))) return words.yesterday;
  const year = date.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return date.toLocaleString(language, { weekday: 'short', month: 'long', day: 'numeric', year });
}
