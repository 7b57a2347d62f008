#!/usr/bin/env node
// A reader that closes the pipe early, such as `head`, is no fault.
process.stdout.on('error', () => process.exit());

// The hook runs on every prompt, so it does not wait for the other commands to load.
if (process.argv[2] === 'hook' && !process.argv.includes('--help')) {
  const { runHook } = await import('../agents/hook/run.ts');
  await runHook();
} else {
  const { runCommandLine } = await import('./program.ts');
  await runCommandLine();
}

export {};
