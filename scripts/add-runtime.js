/** electron-builder's `afterPack` hook: puts a plain Node and the bridge beside the app's archive, which Node cannot read. */
import { cpSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Arch } from 'electron-builder';
import { carryVisualCpp } from './carry-visual-cpp.js';
import { NOTICES_FILE, runtimePackages } from './notices.js';

const OWN_FILES = ['package.json', 'LICENSE', 'dist/node', 'dist/bin', 'resources', NOTICES_FILE];
/** From Node's binary: on Windows, in the other official builds, and in a Debian package. */
const NODE_LICENCES = ['LICENSE', '../LICENSE', '../share/doc/nodejs/LICENSE'];

/** The native binaries and Node itself are taken from this machine. */
function checkTarget({ electronPlatformName, arch }) {
  const target = `${electronPlatformName}-${Arch[arch]}`;
  if (target !== `${process.platform}-${process.arch}`)
    throw new Error(`A package for ${target} must be built on ${target}.`);
  const { node_shared: isShared, node_shared_libuv: sharesLibuv } = process.config.variables;
  if (isShared || sharesLibuv)
    throw new Error(
      'This Node needs libraries of this machine, so it cannot be shipped. Build with one from nodejs.org.',
    );
}

function nodeLicence() {
  const found = NODE_LICENCES.map((path) => join(dirname(process.execPath), path)).find(existsSync);
  if (!found)
    throw new Error('This Node came without its licence, so it cannot be shipped. Build with one from nodejs.org.');
  return found;
}

/** Copies a built project into the `runtime` folder of a package's resources. */
export function layRuntime(resources, { project, platform, arch, visualCpp }) {
  const options = { recursive: true, dereference: true, filter: (path) => !path.endsWith('.part') };
  for (const path of [...OWN_FILES, ...runtimePackages(project)])
    cpSync(join(project, path), join(resources, 'runtime', path), options);
  if (platform === 'win32') carryVisualCpp(resources, arch, visualCpp);
}

export default function addRuntime(context) {
  checkTarget(context);
  const resources = context.packager.getResourcesDir(context.appOutDir);
  const { platform, arch, execPath, env } = process;
  layRuntime(resources, { project: '.', platform, arch, visualCpp: env.SIGHTBRIDGE_VC_RUNTIME });
  cpSync(execPath, join(resources, 'runtime', platform === 'win32' ? 'node.exe' : 'node'), { dereference: true });
  cpSync(nodeLicence(), join(resources, 'runtime', 'LICENSE.node.txt'), { dereference: true });
}
