/** Puts the default weights into the installation, after a build. Sightbridge works without them, so this never fails. */
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** On a slower line than this allows for, the next run goes on where this one stopped. */
const LIMIT_MS = 180_000;
const COMMAND = fileURLToPath(new URL('../dist/node/sightbridge.js', import.meta.url));

if (!/^(1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE ?? '')) {
  // Standard output is left to npm, which prints a tarball's name there.
  const { status } = spawnSync(process.execPath, [COMMAND, 'models', 'add', '--installation'], {
    stdio: ['ignore', process.stderr, process.stderr],
    timeout: LIMIT_MS,
  });
  if (status !== 0)
    console.warn('PP-OCRv6 was not fetched, so this build reads with the older PP-OCRv4. See docs/weights.md.');
}
