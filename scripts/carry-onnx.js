/**
 * The build carries ONNX Runtime's CPU binaries. As a dependency, its install script would download CUDA libraries, and
 * fail where it cannot.
 */
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The package that has each system's binaries. 1.23.2 is the last release for Intel Macs, and takes the same calls. */
const SOURCES = {
  'darwin/arm64': 'onnxruntime-node',
  'darwin/x64': 'onnxruntime-node-intel-mac',
  'linux/arm64': 'onnxruntime-node',
  'linux/x64': 'onnxruntime-node',
  'win32/arm64': 'onnxruntime-node',
  'win32/x64': 'onnxruntime-node',
};
const BINARIES = 'bin/napi-v6';
const LOADER_CALL = new RegExp(`require\\((\`\\.\\./${BINARIES}/[^\`]+\`)\\)`);

/** Leaves the loader's path as it is written: `../bin/`, which from `dist/node` is where the binaries go. */
export const keepOnnxLoader = {
  name: 'keep-onnx-loader',
  setup(bundler) {
    bundler.onLoad({ filter: /onnxruntime-node[\\/]dist[\\/]binding\.js$/ }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      if (!LOADER_CALL.test(source))
        throw new Error('This onnxruntime-node loads its binary in a new way. Update scripts/carry-onnx.js.');
      return { contents: source.replace(LOADER_CALL, 'require(String($1))') };
    });
  },
};

/** A tarball is installed on other systems too. */
function systemsToServe() {
  const isForTarball = ['pack', 'publish'].includes(process.env.npm_command);
  return isForTarball ? Object.keys(SOURCES) : [`${process.platform}/${process.arch}`];
}

export function carryOnnxBinaries(dist, systems = systemsToServe()) {
  for (const system of systems) {
    if (!SOURCES[system])
      throw new Error(`ONNX Runtime has no build for ${system}. Use a Node for ${Object.keys(SOURCES).join(', ')}.`);
    cpSync(join('node_modules', SOURCES[system], BINARIES, system), join(dist, BINARIES, system), { recursive: true });
  }
}
