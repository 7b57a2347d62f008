/** Preloaded into real clients and bridges. The faults are read from FAULTS_FILE each time, so they can come and go. */
const fs = require('node:fs');

const { readFileSync, writeFileSync } = fs;
const isBridge = process.argv.includes('--generation');

function faults() {
  try {
    return JSON.parse(readFileSync(process.env.FAULTS_FILE, 'utf8'));
  } catch {
    return {};
  }
}

function wrap(owner, name, before) {
  const original = owner[name];
  owner[name] = (...args) => {
    before(String(args[0]), String(args[1]));
    return original(...args);
  };
}

const systemError = (code, path) => Object.assign(new Error(`${code}: injected, '${path}'`), { code });

// `unwritable: { code, below }`: a full or read-only disk.
for (const name of ['writeFileSync', 'appendFileSync']) {
  wrap(fs, name, (path) => {
    const { unwritable } = faults();
    if (unwritable && path.startsWith(unwritable.below)) throw systemError(unwritable.code, path);
  });
}

// `lockedFiles`: as on Windows, each rename and link fails twice before it works.
let refusals = 0;
for (const name of ['renameSync', 'linkSync']) {
  wrap(fs, name, (path) => {
    if (faults().lockedFiles && ++refusals % 3 !== 0) throw systemError(refusals % 3 === 1 ? 'EPERM' : 'EBUSY', path);
  });
}

// A source that ends in one of these words does that to the reader.
const { readFile } = fs.promises;
const blockFor = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
fs.promises.readFile = async (...args) => {
  const bytes = await readFile(...args);
  const ending = isBridge ? String(bytes.slice(-5)) : '';
  if (ending === 'CRASH') process.kill(process.pid, 'SIGKILL');
  if (ending === 'STALL') blockFor(Infinity);
  // As on a machine that leaves the bridge a tenth of a core, for four times the shortest `stallSeconds`.
  for (let round = 0; ending === 'SHARE' && round < 80; round++) {
    for (const until = process.cpuUsage().user + 8000; process.cpuUsage().user < until;) Math.random();
    blockFor(90);
  }
  if (ending === 'AWAIT') await new Promise(() => {});
  if (ending === 'HEAVY') {
    writeFileSync(`${process.env.FAULTS_FILE}.heavy`, '');
    while (faults().heavy) blockFor(50);
  }
  return bytes;
};

// A model's reply that says so hangs the code that takes it in, which runs outside any step.
const { parse } = JSON;
JSON.parse = (text, ...rest) => {
  if (isBridge && String(text).includes('"content":"HANG"')) blockFor(Infinity);
  return parse(text, ...rest);
};

// `noHardLinks`: FAT or exFAT.
wrap(fs, 'linkSync', (path) => {
  if (faults().noHardLinks) throw systemError('EPERM', path);
});

// `cannotStart`: a broken installation.
if (isBridge && faults().cannotStart) throw new Error('Cannot find module sharp');

// `noFileEvents`: a file system that reports nothing.
if (faults().noFileEvents) {
  fs.watch = () => {
    throw systemError('ENOSPC', 'watch');
  };
}

// `clockJumpMs`: to a client, the bridge's last heartbeat is this much older, as after a sleep.
const { clockJumpMs } = faults();
if (clockJumpMs && !isBridge) {
  const [{ bigint }, { now }] = [process.hrtime, Date];
  process.hrtime.bigint = () => bigint() + BigInt(clockJumpMs) * 1_000_000n;
  Date.now = () => now() + clockJumpMs;
}
