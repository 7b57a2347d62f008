import type { SystemClipboard } from '../clipboard/system-clipboard.ts';
import type { Home } from '../exchange/home.ts';
import { readResult } from '../exchange/results.ts';
import { unknownId } from '../exchange/submit.ts';
import { formatResult } from '../protocol/result-text.ts';
import type { Result } from '../protocol/result.ts';
import type { Settings } from '../protocol/settings.ts';

type Format = Settings['clipboardFormat'];

/** The clipboard gets all of the text, since an agent on another machine cannot open our path. */
export async function copyResults(clipboard: SystemClipboard, results: Result[], format: Format): Promise<void> {
  const texts = results.map((result) => (format === 'plain' ? result.text : formatResult(result)));
  await clipboard.writeText(texts.filter(Boolean).join('\n\n'));
}

export async function copyStoredResult(
  clipboard: SystemClipboard,
  home: Home,
  id: string,
  format: Format,
): Promise<void> {
  const result = readResult(home, id);
  if (!result) throw unknownId(id);
  await copyResults(clipboard, [result], format);
}
