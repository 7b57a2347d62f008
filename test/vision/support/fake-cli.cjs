/** Stands in for an agent CLI: tells the test how it was started, and does as the test answers. */
const { spawn } = require('node:child_process');
const { readdirSync, readFileSync } = require('node:fs');

async function run(testUrl) {
  // As a Codex that cannot list its models.
  if (process.argv[2] === 'debug') return;
  const files = Object.fromEntries(readdirSync('.').map((name) => [name, readFileSync(name, 'base64')]));
  const launch = {
    args: process.argv.slice(2),
    input: readFileSync(0, 'utf8'),
    env: process.env,
    folder: process.cwd(),
    pid: process.pid,
    files,
  };
  const response = await fetch(testUrl, { method: 'POST', body: JSON.stringify(launch) });
  const { events = [], stderr = '', exitCode = 0, leaveHelper } = await response.json();
  // The helper holds the pipes until the test's server closes.
  if (leaveHelper)
    spawn(process.execPath, ['-e', `fetch("${testUrl}/hold").catch(() => {})`], { stdio: 'inherit' }).unref();
  process.stderr.write(stderr);
  process.stdout.write(`A new version is available\n${events.map((event) => JSON.stringify(event)).join('\n')}\n`, () =>
    process.exit(exitCode),
  );
}

module.exports = { run };
