/** The answer at depth `detailed`. A page whose pixels were not seen, such as a notebook, is given as its text. */
import { type Box, intersection, wholeOf } from '../page/box.ts';
import type { ReadPage } from '../protocol/page-result.ts';
import type { AnalysisRequest } from '../protocol/request.ts';
import { toDetailedJson } from './detailed-json.ts';
import { writeDetailedPage } from './detailed-text.ts';
import { writePage } from './page-text.ts';
import { joinPages } from './pages.ts';

const isSeen = (page: ReadPage): boolean => Boolean(page.background) && page.method !== 'blank';

function toJson(page: ReadPage, region: Box = wholeOf(page)): object {
  const { number, width, height } = page;
  const content = isSeen(page) ? toDetailedJson(page, intersection(region, wholeOf(page))) : { text: writePage(page) };
  return { page: number, width, height, ...content };
}

/** `pause` is awaited before each page. */
export async function writeDetailed(
  pages: ReadPage[],
  { outputFormat, region }: AnalysisRequest,
  pause: () => Promise<unknown>,
): Promise<string> {
  async function each<Value>(write: (page: ReadPage) => Value): Promise<Value[]> {
    const written: Value[] = [];
    for (const page of pages) written.push(await pause().then(() => write(page)));
    return written;
  }
  if (outputFormat === 'json') return JSON.stringify({ pages: await each((page) => toJson(page, region)) }, null, 2);
  return joinPages(await each((page) => ({ ...page, text: isSeen(page) ? writeDetailedPage(page) : writePage(page) })));
}
