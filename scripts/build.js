import { build } from 'esbuild';
import { readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { ALIASES, buildDesktop } from './build-desktop.js';
import { carryOnnxBinaries, keepOnnxLoader, shareOnnx } from './carry-onnx.js';
import { writeNotices } from './notices.js';

const { dependencies, optionalDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
rmSync('dist', { recursive: true, force: true });

const forNode = {
  outdir: 'dist/node',
  bundle: true,
  alias: ALIASES,
  platform: 'node',
  target: 'node20.19',
  external: Object.keys({ ...dependencies, ...optionalDependencies }),
  metafile: true,
  logLevel: 'warning',
};
const asModules = {
  format: 'esm',
  // Bundled CommonJS libraries need `require` for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
};

/**
 * The command starts twice as fast from a few CommonJS files as from many module chunks. Each of these is a file that
 * is loaded only when it is needed. The errors are one so that all share the same class.
 */
const COMMAND_PARTS = {
  program: 'main/cli/program.ts',
  hook: 'main/agents/hook/answer.ts',
  mcp: 'main/agents/mcp/server.ts',
  doctor: 'main/agents/doctor/client-checks.ts',
  installers: 'main/agents/install/clients.ts',
  clipboard: 'main/clipboard/clipboard.ts',
  hub: 'main/models/hub.ts',
  errors: 'main/protocol/errors.ts',
};

const linkParts = {
  name: 'link-parts',
  setup(bundler) {
    bundler.onResolve({ filter: /\.ts$/ }, ({ kind, path, resolveDir }) => {
      const part = Object.keys(COMMAND_PARTS).find(
        (name) => resolve(COMMAND_PARTS[name]) === resolve(resolveDir, path),
      );
      return part && kind !== 'entry-point' ? { path: `./${part}.cjs`, external: true } : undefined;
    });
  },
};
const forCommand = { ...forNode, plugins: [linkParts], supported: { 'dynamic-import': false } };

const builds = await Promise.all([
  ...buildDesktop(),
  build({
    ...forNode,
    ...asModules,
    splitting: true,
    plugins: [keepOnnxLoader, shareOnnx],
    entryPoints: {
      'bridge': 'main/bridge/entry.ts',
      'second-reader': 'main/documents/pdf/second-reader-thread.ts',
      'condense': 'main/analysis/offline/condense-thread.ts',
      'vision-model': 'main/engines/local/runner.ts',
      'pulse': 'main/bridge/pulse-thread.ts',
      'networks': 'main/perception/networks/network-thread.ts',
      'clipboard-keeper': 'main/clipboard/x11/keeper.ts',
    },
  }),
  build({ ...forCommand, ...asModules, entryPoints: { sightbridge: 'main/cli/entry.ts' } }),
  build({
    ...forCommand,
    entryPoints: COMMAND_PARTS,
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    define: { 'import.meta.url': '__moduleUrl' },
    banner: { js: "'use strict'; const __moduleUrl = require('node:url').pathToFileURL(__filename).href;" },
  }),
]);
carryOnnxBinaries('dist');
writeNotices(builds);
