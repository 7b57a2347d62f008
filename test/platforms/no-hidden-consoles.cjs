/** Preloaded inside Wine, whose hidden consoles have no title, unlike those of Windows. Node may abort in such a one. */
const { ChildProcess } = require('node:child_process');

const { spawn } = ChildProcess.prototype;
ChildProcess.prototype.spawn = function (options) {
  return spawn.call(this, { ...options, windowsHide: false });
};
