import { areaOf, intersection, wholeOf } from '../../documents/boxes.ts';
import type { Page } from '../../documents/document.ts';
import { layOutSpans } from '../../ocr/layout/spans.ts';
import { SightbridgeError } from '../../protocol/errors.ts';
import type { Box } from '../../protocol/reading.ts';
import type { PageMethod } from '../../protocol/result.ts';
import { hasNotice, recogniseView, type Content, type Recognise } from './readings.ts';

export interface PageContent extends Content {
  method: PageMethod;
}

export interface ReadOptions {
  region?: Box;
  forceOcr: boolean;
}

export function areaToRead(page: Page, region?: Box): Box {
  const area = region ? intersection(region, wholeOf(page)) : wholeOf(page);
  if (areaOf(area) > 0) return area;
  const message = `The region lies outside the page, which is ${page.width} × ${page.height} pixels.`;
  throw new SightbridgeError('region_out_of_range', message, 'Give a region as x,y,width,height within that size.');
}

/** Reads the pages of one document. */
export class PageReader {
  readonly #options: ReadOptions;

  constructor(options: ReadOptions) {
    this.#options = options;
  }

  /** Undefined where the page needs OCR. */
  readQuickly(page: Page): PageContent | undefined {
    const spans = this.#options.forceOcr ? undefined : page.layer?.().visible;
    return spans?.length ? { ...layOutSpans(spans, page.width, page.height), method: 'text-layer' } : undefined;
  }

  async read(page: Page, recognise: Recognise): Promise<PageContent> {
    const quick = this.readQuickly(page);
    if (quick) return quick;
    const content = await recogniseView(page, { box: areaToRead(page, this.#options.region), zoom: 1 }, recognise);
    return { ...content, method: hasNotice(content, 'blank') ? 'blank' : 'ocr' };
  }
}
