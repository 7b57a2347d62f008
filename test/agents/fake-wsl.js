/** Stand-ins for the two programs by which WSL reaches Windows, with its drives mounted at `windows/` in the home. */
import { chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';

const WSLPATH = String.raw`
const path = process.argv[3].replaceAll('\\', '/');
const inside = /^\/\/wsl(?:\.localhost|\$)\/Ubuntu(\/.*)/.exec(path);
if (!inside && !/^c:/i.test(path)) process.exit(1);
console.log(inside ? inside[1] : process.env.HOME + '/windows/c' + path.slice(2));
`;

/** It cannot run our script. It answers as that does, from `clipboard.txt`, and keeps its input in `written.txt`. */
const POWERSHELL = String.raw`
const fs = require('node:fs');
if (process.argv.join().includes('SetText')) fs.writeFileSync(process.env.HOME + '/written.txt', fs.readFileSync(0));
else process.stdout.write(fs.readFileSync(process.env.HOME + '/clipboard.txt'));
`;

export function fakeWsl(home) {
  const [wslpath] = Object.entries({
    'bin/wslpath': WSLPATH,
    'windows/c/Windows/System32/WindowsPowerShell/v1.0/powershell.exe': POWERSHELL,
  }).map(([name, script]) => {
    const path = home.write(name, `#!${process.execPath}${script}`);
    chmodSync(path, 0o755);
    return path;
  });
  Object.assign(home.env, { PATH: dirname(wslpath), WSL_DISTRO_NAME: 'Ubuntu' });
  return {
    written: join(home.folder, 'written.txt'),
    /** Each item is `['file', path]` or `['image', bytes]`. */
    copy: (...items) =>
      home.write(
        'clipboard.txt',
        items.map(([kind, data]) => `${kind} ${Buffer.from(data).toString('base64')}\r\n`).join(''),
      ),
  };
}
