import type { Home } from '../exchange/home.ts';
import { removeLeftovers } from '../exchange/leftovers.ts';
import { prune } from '../exchange/prune.ts';
import { loadSettings } from '../exchange/settings-file.ts';
import { completeIndex } from '../exchange/source-index.ts';
import { logFault, pruneLogs } from './log.ts';

const FIRST_PRUNE_MS = 3000;
const PRUNE_INTERVAL_MS = 900_000;

/** Prunes soon after the start, and then at intervals. */
export function startHousekeeping(home: Home): void {
  async function pruneAndWait(): Promise<void> {
    const { settings, problem } = loadSettings(home);
    try {
      await completeIndex(home);
      // With damaged settings we do not know how much the user wants kept.
      if (problem) removeLeftovers(home);
      else {
        await prune(home, settings);
        pruneLogs(home, settings.historyDays);
      }
    } catch (error) {
      logFault(home, 'cannot prune', error);
    }
    setTimeout(pruneAndWait, PRUNE_INTERVAL_MS);
  }
  setTimeout(pruneAndWait, FIRST_PRUNE_MS);
}
