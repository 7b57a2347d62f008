import { openClipboard } from '../../clipboard/clipboard.ts';
import { toFailure } from '../../protocol/errors.ts';
import { note, ok, type Verdict } from './check.ts';

/** Looks only at the names of the formats. Files are read without a clipboard, so a lack of one is no fault. */
export async function checkClipboard(): Promise<Verdict> {
  try {
    const clipboard = await openClipboard();
    await clipboard.offer().finally(() => clipboard.close());
    return ok('It can be read.');
  } catch (error) {
    const { message, fix } = toFailure(error);
    return note(message, fix);
  }
}
