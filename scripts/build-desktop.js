import { build } from 'esbuild';

/** The oldest Electron that the tests run on has Node 18 and Chrome 114, and what is tested is what ships. */
const NODE = 'node18';
const CHROME = 'chrome114';
/** This library's main file hides its imports from a bundler. */
export const ALIASES = { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' };
const SHARED = { bundle: true, alias: ALIASES, metafile: true, logLevel: 'warning' };

export function buildDesktop() {
  return [
    build({
      ...SHARED,
      entryPoints: ['main/desktop/main.ts'],
      outfile: 'dist/desktop/main.cjs',
      format: 'cjs',
      platform: 'node',
      target: NODE,
      external: ['electron', 'koffi', '@napi-rs/keyring'],
      // `require` can load from the packaged app's archive, where `import` cannot.
      supported: { 'dynamic-import': false },
      define: { 'import.meta.url': 'bundleUrl' },
      banner: { js: "'use strict'; const bundleUrl = require('node:url').pathToFileURL(__filename).href;" },
    }),
    build({
      ...SHARED,
      entryPoints: ['preload/preload.ts', 'preload/overlay.ts'],
      outdir: 'dist/desktop',
      outExtension: { '.js': '.cjs' },
      format: 'cjs',
      target: CHROME,
      external: ['electron'],
    }),
    build({
      ...SHARED,
      entryPoints: ['renderer/index.html', 'renderer/window.tsx', 'renderer/window.css', 'renderer/capture/overlay.*'],
      outdir: 'dist/renderer',
      target: CHROME,
      loader: { '.html': 'copy' },
    }),
  ];
}
