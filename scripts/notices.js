/** The licences of all that ships: what the bundles contain, and the packages that they load. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const NOTICES_FILE = 'dist/THIRD-PARTY-NOTICES.txt';
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

/** The folders of the packages that are installed with Sightbridge in this project. */
export function runtimePackages(project = '.') {
  const { packages } = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8'));
  return Object.keys(packages).filter(
    (folder) => folder && !packages[folder].dev && !packages[folder].devOptional && existsSync(join(project, folder)),
  );
}

function bundledPackages(builds) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  return inputs.flatMap((input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
}

function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  // sharp's build of libvips lists the licences of its parts in its README.
  const files = readdirSync(folder).filter(
    (file) => LICENCE_FILE.test(file) || (name.includes('libvips') && file === 'README.md'),
  );
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}

export function writeNotices(builds) {
  const folders = new Set([...bundledPackages(builds), ...runtimePackages()]);
  const notices = new Set([...folders].map(notice).sort());
  writeFileSync(
    NOTICES_FILE,
    [readFileSync('resources/packaging/notices.txt', 'utf8').trim(), ...notices].join(`\n\n${'-'.repeat(80)}\n`),
  );
}
