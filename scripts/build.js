import { build } from 'esbuild';
import { readFileSync, rmSync } from 'node:fs';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
rmSync('dist', { recursive: true, force: true });

await build({
  entryPoints: {
    'sightbridge': 'main/cli/entry.ts',
    'bridge': 'main/bridge/entry.ts',
    'pulse': 'main/bridge/pulse-thread.ts',
    'clipboard-keeper': 'main/clipboard/x11/keeper.ts',
  },
  outdir: 'dist/node',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: [...Object.keys(dependencies), 'onnxruntime-node'],
  // Bundled CommonJS libraries need `require` for Node's own modules.
  banner: { js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);" },
  logLevel: 'warning',
});
