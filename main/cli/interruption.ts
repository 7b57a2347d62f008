/** Ctrl-C ends only the waiting, so whoever presses it is told what becomes of the work. */
import type { Home } from '../exchange/home.ts';
import { hasResult } from '../exchange/stored-result.ts';
import { printNote } from './output.ts';

const awaited = new Set<string>();

function adviceOn(home: Home, id: string): string {
  if (hasResult(home, id)) return `${id} is finished. Print it with \`sightbridge result ${id}\`.`;
  return `The work on ${id} goes on. Collect it with \`sightbridge result ${id}\`, or end it with \`sightbridge cancel ${id}\`.`;
}

/** From now until the command ends, an interruption names this request. */
export function mentionIfInterrupted(home: Home, id: string): void {
  const isFirst = awaited.size === 0;
  awaited.add(id);
  if (!isFirst) return;
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => {
      printNote(['', ...[...awaited].map((each) => adviceOn(home, each))].join('\n'));
      // Dying of the signal is what stops a shell's loop around this command.
      process.stderr.write('', () => process.kill(process.pid, signal));
    });
  }
}
