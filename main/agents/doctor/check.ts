import { toFailure } from '../../protocol/errors.ts';

export interface Finding {
  subject: string;
  /** A note is something to know that is no fault. */
  verdict: 'ok' | 'note' | 'fault';
  message: string;
  fix?: string;
}

export type Verdict = Omit<Finding, 'subject'>;

export const ok = (message: string): Verdict => ({ verdict: 'ok', message });
export const note = (message: string, fix: string): Verdict => ({ verdict: 'note', message, fix });
export const fault = (message: string, fix: string): Verdict => ({ verdict: 'fault', message, fix });

export async function check(subject: string, examine: () => Verdict | Promise<Verdict>): Promise<Finding> {
  try {
    return { subject, ...(await examine()) };
  } catch (error) {
    const { code, message, fix } = toFailure(error);
    // The usual advice for the unexpected is to run the doctor.
    return { subject, ...fault(message, code === 'internal' ? 'Install Sightbridge again.' : fix) };
  }
}

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}
