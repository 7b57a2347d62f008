import spawn from 'cross-spawn';

export const INSTALL_LIMIT_MS = 480_000;
/** `npm test` hands this project's .npmrc down in the environment, and a user's install has none of it. */
export const USER_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_registry)|^ONNXRUNTIME/.test(name)),
  ),
  HF_HUB_OFFLINE: '1',
};

/** Gives what the program printed, and throws if it fails. */
export function runAsUser(cwd, program, args, env = USER_ENV) {
  const child = spawn(program, args, { cwd, env, timeout: INSTALL_LIMIT_MS });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  return new Promise((resolve, reject) =>
    child.on('error', reject).on('close', (code) => {
      if (code === 0) resolve(output.stdout);
      else reject(new Error(`${program} ${args.join(' ')} failed:\n${output.stderr}`));
    }),
  );
}
