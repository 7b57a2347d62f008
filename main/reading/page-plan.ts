/** Decides from what a PDF page is made of how it has to be read. */
import type { Layer, LayerSpan, PlacedPicture, SourcePage } from '../documents/document.ts';
import { areaOf, type Box, holdsCentreOf, intersection, overlaps, wholeOf } from '../page/box.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import { characterCountOf } from './layer-layout.ts';

/** A stamp, a header and a page number together are shorter than this. */
const LONGEST_STAMP = 200;
const SCAN_COVERAGE = 0.5;
/** Layers and curves have no resolution of their own. */
const PRINT_ZOOM = 1;

export function areaToRead(page: SourcePage, region?: Box): Box {
  const area = region ? intersection(region, wholeOf(page)) : wholeOf(page);
  if (areaOf(area) > 0) return area;
  const message = `The region lies outside the page, which is ${page.width} × ${page.height} pixels.`;
  throw new SightbridgeError('region_out_of_range', message, 'Give a region as x,y,width,height within that size.');
}

/** A line that the region cuts through is given whole, since half a number misleads. */
export function layerWithin(layer: Layer, area: Box): Layer {
  const touches = ({ box }: LayerSpan): boolean =>
    holdsCentreOf(area, box.width >= box.height ? { ...intersection(box, area), y: box.y, height: box.height } : box) &&
    overlaps(area, box);
  return {
    ...layer,
    visible: layer.visible.filter(touches),
    hidden: layer.hidden.filter(touches),
    cropped: [],
    pictures: layer.pictures
      .map(({ box, zoom }) => ({ box: intersection(box, area), zoom }))
      .filter(({ box }) => areaOf(box) > 0),
  };
}

export function isFilledBy(pictures: PlacedPicture[], area: Box): boolean {
  return pictures.reduce((sum, { box }) => sum + areaOf(box), 0) >= SCAN_COVERAGE * areaOf(area);
}

/** Its words, if it has any, are in its pixels: there is no text layer, or only a stamp on a page-sized picture. */
export function isScan({ visible, pictures, hasGraphics }: Layer, area: Box): boolean {
  return visible.length === 0 ? hasGraphics : characterCountOf(visible) <= LONGEST_STAMP && isFilledBy(pictures, area);
}

/** A scan is read at its own resolution, where its pixels are exact. */
export function zoomToRead({ visible, pictures }: Layer, area: Box): number {
  const finest = Math.max(0, ...pictures.map(({ zoom }) => zoom));
  return visible.length === 0 && isFilledBy(pictures, area) ? finest : Math.max(finest, PRINT_ZOOM);
}
