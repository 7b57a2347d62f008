#!/usr/bin/env node
// A reader that closes the pipe early, such as `head`, is no fault.
process.stdout.on('error', () => process.exit());

const { runProgram } = await import('./program.ts');
await runProgram();

export {};
