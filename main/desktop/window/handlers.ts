import { app } from 'electron';
import { addEngine, allowEngine, removeEngine } from '../../exchange/engine-settings.ts';
import { deleteResults } from '../../exchange/removal.ts';
import { storedIds } from '../../exchange/stored-result.ts';
import type { Settings } from '../../protocol/settings.ts';
import { deleteSource } from '../../supervisor/delete-source.ts';
import { startBridge } from '../../supervisor/lifecycle.ts';
import { openScreenPermission } from '../capture/freeze.ts';
import type { DesktopApp } from '../desktop-app.ts';
import type { Library } from '../results/library.ts';
import { agentHandlers } from './agent-handlers.ts';
import type { Handlers } from './gate.ts';
import { readingHandlers } from './reading-handlers.ts';
import { resultHandlers } from './result-handlers.ts';
import { saveHandlers } from './save-handlers.ts';
import { visionHandlers } from './vision-handlers.ts';

export function windowHandlers(desktop: DesktopApp, library: Library): Handlers {
  const { connection } = desktop;
  const { home } = connection;

  /** The window should see a changed engine by the time its call returns, and without the outcome of its last test. */
  async function thenReload(engineName: string, change: unknown): Promise<void> {
    await change;
    desktop.engineTests.forget(engineName);
    desktop.settings.reload();
  }

  return {
    ...readingHandlers(desktop, library),
    ...resultHandlers(library, desktop.clipboard),
    ...saveHandlers(desktop, library),
    ...visionHandlers(desktop),
    ...agentHandlers(connection),

    getState: () => desktop.state,
    changeSettings: (changes) => desktop.changeSettings(changes as Partial<Settings>),
    suspendHotkey: (suspended) => desktop.suspendHotkey(suspended),
    openScreenPermission,
    startBridge: () => startBridge(connection),
    restoreImage: () => desktop.restoreImage(),
    openResultsFolder: () => desktop.openResultsFolder(),
    quit: () => app.quit(),

    deleteSource: async (id) => void (await deleteSource(connection, id)),
    clearHistory: () => deleteResults(home, storedIds(home)),

    addEngine: ({ name, ...draft }) => thenReload(name.trim(), addEngine(home, name.trim(), draft)),
    removeEngine: (name) => thenReload(name, removeEngine(home, name)),
    allowEngine: ({ name, allowed }) => thenReload(name, allowEngine(home, name, allowed)),
    testEngine: (name) => desktop.engineTests.run(name, desktop.settings.current),
  };
}
