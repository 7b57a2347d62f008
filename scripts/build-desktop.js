import { build } from 'esbuild';

export async function buildDesktop() {
  await build({
    entryPoints: { 'clipboard-keeper': 'main/clipboard/x11/keeper.ts' },
    outdir: 'dist/node', bundle: true, format: 'esm', platform: 'node', target: 'node20.19', logLevel: 'warning',
    banner: { js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);" },
  });
}
