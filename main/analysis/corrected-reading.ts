/** A reading with what the user has corrected in earlier readings of the same source. The cache keeps it as read. */
import { type Correction, replacedInPage, replacementOf } from '../page/correction.ts';
import type { ReadPage } from '../protocol/page-result.ts';
import type { SourceReading } from '../reading/source-reading.ts';

/** Gives the corrections that found their words, too. */
export function withCorrections(
  reading: SourceReading,
  corrections: Correction[],
): { reading: SourceReading; applied: Correction[] } {
  const applied = new Set<Correction>();
  function corrected(page: ReadPage): ReadPage {
    let latest = page;
    for (const correction of corrections) {
      const changed = correction.page === page.number && replacedInPage(latest, replacementOf(correction));
      if (changed) applied.add(correction);
      latest = changed || latest;
    }
    return latest;
  }
  const asRead = new Map(reading.pages.map((page) => [page.number, page]));
  const pages = reading.pages.map(corrected);
  const withPixelsSeen: SourceReading['withPixelsSeen'] = async (page, context) =>
    corrected(await reading.withPixelsSeen(asRead.get(page.number) ?? page, context));
  return { reading: { ...reading, pages, withPixelsSeen }, applied: [...applied] };
}
