/**
 * The build carries ONNX Runtime's CPU binaries. As a dependency, its install script would download CUDA libraries, and
 * fail where it cannot.
 */
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE = 'node_modules/onnxruntime-node';

/** Leaves the loader's path as it is written: `../bin/`, which from `dist/node` is where the binaries go. */
export const keepOnnxLoader = {
  name: 'keep-onnx-loader',
  setup(bundler) {
    bundler.onLoad({ filter: /onnxruntime-node[\\/]dist[\\/]binding\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/require\((`[^`]+`)\)/, 'require(String($1))'),
    }));
  },
};

export function carryOnnxBinaries() {
  // A tarball is installed on other systems too.
  const isForTarball = ['pack', 'publish'].includes(process.env.npm_command);
  const folder = isForTarball ? 'bin' : join('bin', 'napi-v6', process.platform, process.arch);
  cpSync(join(PACKAGE, folder), join('dist', folder), { recursive: true });
}
