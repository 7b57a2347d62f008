/** The recipes of docs/elsewhere.md, taken from that page and run as they stand. */
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { pinnedFile } from '../support/agent-clients.js';
import { scratchHome } from '../support/home.js';
import { needPosix, needProgram, ROOT } from '../support/needs.js';
import { textImage } from '../support/pictures.js';
import { connectMcp } from './support.js';

const PAGE = readFileSync(join(ROOT, 'docs', 'elsewhere.md'), 'utf8');
const recipeWith = (words) => [...PAGE.matchAll(/```\w+\n([^]*?)```/g)].find(([, code]) => code.includes(words))[1];
const shell = async (script, options) =>
  (await promisify(execFile)('/bin/sh', ['-ec', script], { timeout: 170_000, ...options })).stdout;

/** An SSH server on loopback whose one user lives in `remote`. Gives a folder with the real `ssh`, set up to reach it. */
async function sshTo(context, local, remote) {
  const ssh = needProgram(context, 'ssh');
  const { Server } = createRequire(import.meta.url)(pinnedFile(context, 'ssh2'));
  const key = join(local.folder, 'host-key');
  execFileSync('ssh-keygen', ['-q', '-t', 'ecdsa', '-m', 'PEM', '-N', '', '-f', key]);
  const secret = `user-${crypto.randomUUID()}`;
  const server = new Server({ hostKeys: [readFileSync(key)] }, (connection) => {
    connection.on('error', () => {});
    connection.on('authentication', (attempt) => (attempt.username === secret ? attempt.accept() : attempt.reject()));
    connection.on('session', (accept) =>
      accept().on('exec', (open, _, { command }) => {
        const channel = open();
        const child = spawn('/bin/sh', ['-c', command], {
          cwd: remote.folder,
          env: { HOME: remote.folder, PATH: '/nowhere' },
        });
        channel.pipe(child.stdin).on('error', () => {});
        child.stdout.pipe(channel, { end: false });
        // As with sshd, the session lasts as long as anything holds its output open.
        child.on('close', (code) => {
          channel.exit(code ?? 1);
          channel.end();
        });
      }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.onTestFinished(() => void server.close());
  const { port } = server.address();
  const known = local.write('known', `[127.0.0.1]:${port} ${readFileSync(`${key}.pub`, 'utf8')}`);
  const settings = [
    'HostName 127.0.0.1',
    `Port ${port}`,
    `User ${secret}`,
    `UserKnownHostsFile ${known}`,
    'PubkeyAuthentication no',
    'BatchMode yes',
  ];
  const config = local.write('ssh-config', settings.join('\n'));
  chmodSync(local.write('bin/ssh', `#!/bin/sh\nexec ${ssh} -F ${config} "$@"\n`), 0o755);
  return join(local.folder, 'bin');
}

test("over SSH, a picture from here becomes the remote agent's latest result, and a local agent reads remote files", async (context) => {
  needPosix(context);
  const [local, remote] = [scratchHome(context), scratchHome(context)];
  const env = { ...local.env, PATH: await sshTo(context, local, remote) };
  await remote.cli(['install', 'command']);
  local.write('shot.png', await textImage('连接超时', { size: 32 }));
  expect(await shell(recipeWith('look - <'), { cwd: local.folder, env })).toContain('连接超时');

  const { client, call } = await connectMcp(local, { env, server: JSON.parse(recipeWith('"ssh"')).mcpServers.devbox });
  expect((await call('result')).text).toContain('连接超时');
  remote.write('plot.png', await textImage('Volume size 512 GB', { size: 32 }));
  expect((await call('look', { path: '~/plot.png' })).text).toContain('Volume size 512 GB');
  await client.close();
});

test('a container with no network and no Sightbridge gets a reading through the mounted folders', async (context) => {
  const unshare = needProgram(context, 'unshare');
  const host = scratchHome(context);
  host.write('project/shot.png', await textImage('Disk quota reached', { size: 32 }));
  await host.cli(['start']);
  const [project, container] = ['project', 'container'].map((name) => join(host.folder, name));
  mkdirSync(container);

  // What Docker makes of the recipe's mounts: a root of its own, which has only those and the system's programs.
  const mounts = [...recipeWith('docker run').matchAll(/-v "(.+?):(.+?)(?::ro)?"/g)].map(([, from, to]) => [
    from.replace('$HOME/.sightbridge', host.root),
    to,
  ]);
  const system = ['/usr', '/bin', '/lib', '/lib64'].map((folder) => [folder, folder]);
  const setUp = [...system, ...mounts].map(
    ([from, to]) => `mkdir -p "${container}${to}"; mount --rbind "${from}" "${container}${to}"`,
  );
  const inside = `${setUp.join('\n')}\nexec ${unshare} --root=${container} --wd="$PWD" /bin/sh -ec "$TASK"`;
  const env = { PATH: '/usr/bin:/bin', INSIDE: inside, TASK: recipeWith('[ANALYSIS_REQUEST]') };
  const start = `exec ${unshare} --user --map-root-user --mount --net --pid --kill-child /bin/sh -ec "$INSIDE"`;
  expect(await shell(start, { cwd: project, env })).toContain('Disk quota reached');
});
