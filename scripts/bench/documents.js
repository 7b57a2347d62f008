/** How time and memory grow with the length of a scan. Needs Linux. */
import { readFileSync } from 'node:fs';
import { heavyScan } from '../../test/documents/pdfs.js';
import { TestHome } from '../../test/support/home.js';
import { linesOf, look, pagesOf, secondsOf } from './long-documents.js';

async function inFreshHome(work) {
  const home = new TestHome();
  try {
    return await work(home);
  } finally {
    await home.dispose();
  }
}

/** Each length gets its own bridge, warmed on two other pages, so that the peak is its own. */
function measureScan(pageCount) {
  const scanOf = (count, offset) =>
    heavyScan(
      pagesOf(count, (page) => linesOf(page + offset, 3, 5)),
      { height: 400 },
    );
  return inFreshHome(async (home) => {
    await look(home, home.write('warm.pdf', await scanOf(2, 500)), 2);
    const file = home.write('scan.pdf', await scanOf(pageCount, 0));
    const seconds = await secondsOf(() => look(home, file, pageCount));
    const [, kilobytes] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${await home.pid()}/status`, 'utf8'));
    return { seconds, megabytes: kilobytes / 1024 };
  });
}

export default async function run() {
  const [short, long] = [await measureScan(20), await measureScan(200)];
  return [
    { measure: '200-page scan of three lines and 0.5 MB a page', value: long.seconds, unit: 's' },
    { measure: 'Its time, against 20 pages', value: long.seconds / short.seconds, unit: '×', atMost: 11 },
    { measure: 'Its peak memory', value: long.megabytes, unit: 'MB' },
    { measure: 'Its peak memory, against 20 pages', value: long.megabytes / short.megabytes, unit: '×', atMost: 1.3 },
  ];
}
