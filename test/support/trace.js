/** Runs commands with no route to anywhere, and lists what they and all their children open, write and send. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { needProgram } from './needs.js';

/** ONNX Runtime first calls out about ten seconds after it starts, so a test that stops sooner sees nothing. */
export const LINGER_SECONDS = 30;
const LIMIT_SECONDS = '170';
const NO_ROUTE = ['--user', '--map-root-user', '--net'];
const CHANGES_A_NAME =
  /^(?:mkdir|mknod|rename|link|symlink|unlink|rmdir|creat|truncate|chmod|fchmod|chown|fchown)(?:at2?)?$/;
const OPENS_TO_WRITE = /O_(?:WRONLY|RDWR|CREAT|TMPFILE)/;
/** Devices and the kernel's own files. `/dev/shm` is memory that Chromium's processes share, and unlink at once. */
const NO_FILE = /^\/(?:dev|proc)\//;

function pathsWritten(calls) {
  const written = [];
  /** By thread. A relative path of any other counts as outside. */
  const folders = new Map();
  for (const call of calls) {
    const [, thread, name, rest = ''] = /^(\d+) +(\w+)\((.*)\) += /.exec(call) ?? [];
    const named = [...rest.matchAll(/(?:<([^>]*)>, )?"([^"]*)"/g)].map(([, from = folders.get(thread) ?? '/', path]) =>
      resolve(from, path),
    );
    if (name === 'chdir') folders.set(thread, named[0]);
    else if (name?.startsWith('symlink')) written.push(named.at(-1));
    else if (CHANGES_A_NAME.test(name) || (name?.startsWith('open') && OPENS_TO_WRITE.test(rest)))
      written.push(...named);
    else if (name === 'bind' && rest.includes('sun_path="')) written.push(...named);
  }
  return [...new Set(written)].filter((path) => !NO_FILE.test(path));
}

/**
 * Starts `sh -c script ...args` with an empty HOME below `folder`, and no variables but these. `finished` gives the
 * exit code, the internet sockets, and what was written or left outside Sightbridge's home.
 */
export function startTraced(context, folder, script, args, variables = {}) {
  const [unshare, strace, timeout] = ['unshare', 'strace', 'timeout'].map((name) => needProgram(context, name));
  if (spawnSync(unshare, [...NO_ROUTE, 'true']).status !== 0) context.skip('needs leave to make a network namespace');
  const [user, log] = [join(folder, 'user'), join(folder, 'trace.txt')];
  const home = join(user, '.sightbridge');
  mkdirSync(user);
  const tracing = ['-f', '-y', '-z', '--seccomp-bpf', '-o', log, '-e', 'trace=%file,socket,bind'];
  const command = [
    '-s',
    'KILL',
    LIMIT_SECONDS,
    unshare,
    ...NO_ROUTE,
    strace,
    ...tracing,
    '/bin/sh',
    '-c',
    script,
    ...args,
  ];
  const child = spawn(timeout, command, {
    cwd: user,
    env: { HOME: user, ...variables },
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  let stdout = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (stdout += text));
  const finished = once(child, 'close').then(([code]) => {
    const calls = readFileSync(log, 'utf8').split('\n');
    const written = pathsWritten(calls);
    const isInHome = (path) => path === home || path.startsWith(`${home}/`);
    return {
      code,
      stdout,
      followedTheBridge:
        calls.some((call) => /execve\(.*"--generation"/.test(call)) && written.includes(join(home, 'history.txt')),
      sockets: calls.filter((call) => /socket\(AF_(?:INET|PACKET)/.test(call)),
      outside: [...written, ...readdirSync(user).map((name) => join(user, name))].filter((path) => !isInHome(path)),
    };
  });
  return { home, input: child.stdin, finished };
}

export const SILENT = { code: 0, followedTheBridge: true, sockets: [], outside: [] };
