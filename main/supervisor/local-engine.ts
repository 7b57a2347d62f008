/** The engine that stands for a local vision model in the settings. */
import { removeEngine, saveEngine } from '../exchange/engine-settings.ts';
import type { Home } from '../exchange/home.ts';
import { loadSettings } from '../exchange/settings-file.ts';
import { type Failure, SightbridgeError } from '../protocol/errors.ts';
import { localEngineName } from '../protocol/locality.ts';
import { isLocalModel } from '../protocol/settings.ts';
import type { Connection } from './connection.ts';
import { bridgeStatus } from './health.ts';
import { restartBridge } from './lifecycle.ts';

/** The model ran, and what it said was not good enough. */
const POOR_ANSWERS = ['engine_blind', 'engine_cut_off', 'engine_empty', 'engine_loop'];

export const isPoorAnswer = ({ code }: Failure): boolean => POOR_ANSWERS.includes(code);

/** Gives the engine's name. With `rough`, the user has accepted that it may fail the sight test. */
export function addLocalEngine(home: Home, model: { name: string; title: string }, rough: boolean): string {
  const name = localEngineName(model.name);
  saveEngine(home, name, ({ engines: { [name]: earlier } }) => {
    if (earlier && earlier.kind !== 'local')
      throw new SightbridgeError('bad_engine', `Another engine is called ${name}.`, 'Remove that one first.');
    return { ...earlier, kind: 'local', model: model.title, rough: rough || earlier?.rough };
  });
  return name;
}

/** Whether the outcome of its sight test lets the engine be used. */
export function isFitForUse(home: Home, name: string, failure: Failure | undefined): boolean {
  return !failure || (isPoorAnswer(failure) && Boolean(loadSettings(home).settings.engines[name]?.rough));
}

/** A model that is loaded keeps its files' space, and on Windows keeps them from being deleted. */
export async function removeLocalEngine(connection: Connection, modelName: string): Promise<void> {
  const { home } = connection;
  const name = localEngineName(modelName);
  if (!isLocalModel(loadSettings(home).settings, name)) return;
  await removeEngine(home, name);
  if (bridgeStatus(home).alive) await restartBridge(connection);
}
