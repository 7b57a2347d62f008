import type { Language } from '../main/protocol/messages/messages.ts';

export function fullTime(iso: string, language: Language): string {
  return new Date(iso).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
}

/** The time for today, and else the day. */
export function shortTime(iso: string, language: Language): string {
  const date = new Date(iso);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(language, isToday ? { timeStyle: 'short' } : { month: 'short', day: 'numeric' });
}
