/** The part of another system's package that is ours: all but Electron and Node. */
import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { layRuntime } from '../../scripts/add-runtime.js';
import { carryOnnxBinaries } from '../../scripts/carry-onnx.js';
import { NOTICES_FILE } from '../../scripts/notices.js';
import { ROOT } from '../support/needs.js';
import { runAsUser } from '../support/npm.js';

/** Installs that system's dependencies beside this build, and lays them out as packaging does. Gives `runtime/`. */
export async function layForeignPackage(folder, { platform, arch, visualCpp }) {
  const project = join(folder, 'project');
  mkdirSync(join(project, 'dist'), { recursive: true });
  for (const name of ['package.json', 'package-lock.json', '.npmrc', 'LICENSE', NOTICES_FILE])
    cpSync(join(ROOT, name), join(project, name));
  for (const name of ['dist/node', 'resources']) symlinkSync(join(ROOT, name), join(project, name), 'junction');
  const flags = ['--omit=dev', '--ignore-scripts', '--prefer-offline', '--no-audit'];
  await runAsUser(project, 'npm', ['ci', `--os=${platform}`, `--cpu=${arch}`, ...flags]);
  carryOnnxBinaries(join(project, 'dist'), [`${platform}/${arch}`]);
  layRuntime(join(folder, 'resources'), { project, platform, arch, visualCpp });
  return join(folder, 'resources', 'runtime');
}

/** By their paths inside it. */
export function binariesIn(folder) {
  return readdirSync(folder, { recursive: true }).filter((name) =>
    /\.(?:node|dll|exe|dylib|so(?:\.\d+)*)$/i.test(name),
  );
}
