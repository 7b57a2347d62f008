import { chmodSync, existsSync, mkdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { adoptFolder } from './adoption.ts';
import { makeFolder, PRIVATE_FOLDER } from './files.ts';

/** Where everything is in the exchange folder. */
export class Home {
  readonly root: string;
  readonly inbox: string;
  /** Claimed requests, with what they need to survive a crash. */
  readonly work: string;
  readonly progress: string;
  readonly cancel: string;
  readonly results: string;
  readonly sources: string;
  /** Which readings are of the same source. */
  readonly index: string;
  /** Titles, pins and corrections. */
  readonly notes: string;
  readonly previews: string;
  readonly cache: string;
  readonly sightTests: string;
  readonly scratch: string;
  readonly logs: string;
  /** Which process is the bridge, and what is asked of it. */
  readonly bridge: string;
  /** The files of Electron and its libraries. Only the app makes it. */
  readonly app: string;
  /** Made when the first model is added. */
  readonly models: string;
  readonly settingsFile: string;
  readonly heartbeatFile: string;
  readonly historyFile: string;
  readonly latestFile: string;

  constructor(root: string) {
    this.root = root;
    this.inbox = join(root, 'inbox');
    this.work = join(root, 'work');
    this.progress = join(root, 'progress');
    this.cancel = join(root, 'cancel');
    this.results = join(root, 'results');
    this.sources = join(root, 'sources');
    this.index = join(root, 'index');
    this.notes = join(root, 'notes');
    this.previews = join(root, 'previews');
    this.cache = join(root, 'cache');
    this.sightTests = join(root, 'sight-tests');
    this.scratch = join(root, 'scratch');
    this.logs = join(root, 'logs');
    this.bridge = join(root, 'bridge');
    this.app = join(root, 'app');
    this.models = join(root, 'models');
    this.settingsFile = join(root, 'settings.json');
    this.heartbeatFile = join(root, 'heartbeat.json');
    this.historyFile = join(root, 'history.txt');
    this.latestFile = join(this.results, 'latest.md');
  }

  get #folders(): string[] {
    return [
      this.inbox,
      this.work,
      this.progress,
      this.cancel,
      this.results,
      this.sources,
      this.index,
      this.notes,
      this.previews,
      this.cache,
      this.sightTests,
      this.scratch,
      this.logs,
      this.bridge,
    ];
  }

  /** Throws where the folder is someone else's. */
  prepare(): void {
    mkdirSync(this.root, { recursive: true, mode: PRIVATE_FOLDER });
    adoptFolder(this.root, this.#folders);
    const { mode } = statSync(this.root);
    if (mode & 0o077) chmodSync(this.root, mode & PRIVATE_FOLDER);
    this.missingFolders().forEach(makeFolder);
  }

  missingFolders(): string[] {
    return this.#folders.filter((folder) => !existsSync(folder));
  }

  passwordFile(id: string): string {
    return join(this.inbox, `${id}.password`);
  }

  progressFile(id: string): string {
    return join(this.progress, `${id}.json`);
  }

  requestFile(id: string): string {
    return join(this.inbox, `${id}.txt`);
  }

  claimFile(id: string): string {
    return join(this.work, `${id}.txt`);
  }

  /** A claimed request's checkpoints and crash record. */
  workFolder(id: string): string {
    return join(this.work, `${id}.state`);
  }

  sourceFolder(id: string): string {
    return join(this.sources, id);
  }

  resultFile(id: string, form: 'json' | 'md'): string {
    return join(this.results, `${id}.${form}`);
  }
}

export function expandTilde(path: string): string {
  return path.replace(/^[~～](?=$|[\\/])/, () => homedir());
}

export function openHome(): Home {
  return new Home(resolve(expandTilde(process.env.SIGHTBRIDGE_HOME || '~/.sightbridge')));
}
