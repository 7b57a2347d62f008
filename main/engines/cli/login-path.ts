import { execFile } from 'node:child_process';

/** Start-up files may wait for a terminal that is not there. */
const PATIENCE_MS = 10_000;
/** They may print too, so the answer is marked. */
const ANSWER = /^sightbridge-path\n(.+)$/m;

/**
 * The PATH of the user's terminal. An app that Finder or a login started has only the system's folders, and no agent
 * is installed in those.
 */
export function loginPath(): Promise<string | undefined> {
  const { SHELL } = process.env;
  if (!SHELL || process.platform === 'win32') return Promise.resolve(undefined);
  const script = 'echo; echo sightbridge-path; /usr/bin/printenv PATH';
  const options = { timeout: PATIENCE_MS, killSignal: 'SIGKILL' } as const;
  return new Promise((resolve) => {
    execFile(SHELL, ['-ilc', script], options, (_, stdout) => resolve(ANSWER.exec(stdout)?.[1])).stdin?.end();
  });
}
