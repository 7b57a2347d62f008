/** `npm run package [-- --dir]` builds this system's installers into `release/`. Further flags go to electron-builder. */
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const builder = fileURLToPath(import.meta.resolve('electron-builder/cli.js'));
const { ELECTRON_OVERRIDE_DIST_PATH: electron } = process.env;
const flags = [
  '--publish',
  'never',
  ...(electron ? [`--config.electronDist=${electron}`] : []),
  // What ONNX Runtime's binary for Apple silicon needs.
  ...(process.arch === 'arm64' ? ['--config.mac.minimumSystemVersion=14.0.0'] : []),
  ...process.argv.slice(2),
];
process.exitCode = spawnSync(process.execPath, [builder, ...flags], { stdio: 'inherit' }).status ?? 1;
