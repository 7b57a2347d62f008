/** Runs inside Wine: starts a program as an agent client does, with pipes, and prints how it went. */
const { spawnSync } = require('node:child_process');

const { command, args, input, cwd, env, shell } = JSON.parse(process.argv[2]);
const options = { input, cwd, shell, env: { ...process.env, ...env }, encoding: 'utf8' };
const { status, stdout, stderr, error } = spawnSync(command, args, options);
if (error) throw error;
console.log(JSON.stringify({ code: status, stdout, stderr }));
