import { statOf, watchFolder } from '../exchange/files.ts';

/** Watches a folder that someone may delete, after which a watch hears nothing of the one in its place. */
export class FolderWatch {
  readonly #folder: string;
  readonly #listener: () => void;
  #identity?: string;
  #stop?: () => void;

  constructor(folder: string, listener: () => void) {
    this.#folder = folder;
    this.#listener = listener;
  }

  /** Begins to watch, or begins again where the folder is a new one. */
  renew(): void {
    const stats = statOf(this.#folder);
    const identity = `${stats?.ino} ${stats?.birthtimeMs}`;
    if (identity === this.#identity) return;
    this.#identity = identity;
    this.#stop?.();
    this.#stop = watchFolder(this.#folder, this.#listener);
  }
}
