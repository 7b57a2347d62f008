import { openClipboard } from '../../clipboard/clipboard.ts';
import { fetchWindowsClipboard, isWsl } from '../../clipboard/wsl-clipboard.ts';
import { toFailure } from '../../protocol/errors.ts';
import { note, ok, type Verdict } from './check.ts';

async function reachClipboard(): Promise<unknown> {
  if (isWsl()) return fetchWindowsClipboard();
  const clipboard = await openClipboard();
  return clipboard.offer().finally(() => clipboard.close());
}

/** Files are read without a clipboard, so a lack of one is no fault. */
export async function checkClipboard(): Promise<Verdict> {
  try {
    await reachClipboard();
    return ok('It can be read.');
  } catch (error) {
    const { message, fix } = toFailure(error);
    return note(message, fix);
  }
}
