/**
 * The build carries ONNX Runtime's CPU binaries. As a dependency, its install script would download CUDA libraries, and
 * fail where it cannot.
 */
import { cpSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';

/** The package that has each system's binaries. 1.23.2 is the last release for Intel Macs, and takes the same calls. */
const SOURCES = {
  'darwin/arm64': 'onnxruntime-node',
  'darwin/x64': 'onnxruntime-node-intel-mac',
  'linux/arm64': 'onnxruntime-node',
  'linux/x64': 'onnxruntime-node',
  'win32/arm64': 'onnxruntime-node',
  'win32/x64': 'onnxruntime-node',
};
/** Both must make their tensors with the same class. */
const ONNX_COMMON = createRequire(resolve('node_modules/onnxruntime-node/package.json')).resolve('onnxruntime-common');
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

/** transformers.js asks for ONNX Runtime in a way that hides it from the bundler. It is to get the one that we carry. */
export const shareOnnx = {
  name: 'share-onnx',
  setup(bundler) {
    bundler.onLoad({ filter: /transformers\.node\.mjs$/ }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      const contents = source.replace('requireFromHere("onnxruntime-node")', 'require("onnxruntime-node")');
      if (contents === source)
        throw new Error('This transformers.js loads ONNX Runtime in a new way. Update scripts/carry-onnx.js.');
      return { contents };
    });
    bundler.onResolve({ filter: /^onnxruntime-common$/ }, () => ({ path: ONNX_COMMON }));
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
