/**
 * ONNX Runtime and the keychain's binary need Microsoft's C++ runtime, which a clean Windows lacks. Its licence lets it
 * ship with a program, so it is taken from a folder of whoever builds the package.
 */
import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const LIBRARIES = ['msvcp140.dll', 'msvcp140_1.dll', 'msvcp140_atomic_wait.dll', 'vcruntime140.dll'];
/** Only x64 has a second part for exceptions. */
const librariesFor = (arch) => (arch === 'x64' ? [...LIBRARIES, 'vcruntime140_1.dll'] : LIBRARIES);

/** Node looks for an addon's DLLs beside the addon, and not beside the program. */
export function carryVisualCpp(packageFolder, arch, source) {
  const libraries = librariesFor(arch);
  if (!source || !libraries.every((name) => existsSync(join(source, name)))) {
    throw new Error(
      `Set SIGHTBRIDGE_VC_RUNTIME to a folder with ${libraries.join(', ')}, ` +
        `such as Visual Studio's VC\\Redist\\MSVC\\*\\${arch}\\Microsoft.VC*.CRT.`,
    );
  }
  const addons = readdirSync(packageFolder, { recursive: true })
    .filter((name) => name.endsWith('.node'))
    .map((name) => join(packageFolder, name));
  for (const addon of addons.filter((path) => readFileSync(path).includes('VCRUNTIME140.dll')))
    for (const name of libraries) copyFileSync(join(source, name), join(dirname(addon), name));
}
