/** Finds the parts of a page that may show text which its text layer lacks. */
import { areaOf, type Box, overlaps, padded, union } from '../../page/box.ts';
import type { PlacedPicture } from '../document.ts';
import { PIXELS_PER_POINT } from './library.ts';
import type { Paint } from './survey.ts';

/** About one line of a screenshot across a column. Icons and most logos are smaller. */
const LEAST_IMAGE_AREA = 5000 * PIXELS_PER_POINT ** 2;
/** An image with fewer pixels is a stretched fill. */
const LEAST_IMAGE_PIXELS = 2000;
/** A scanner or printer driver may cut one image into strips. */
const SEAM = 2;
const TALLEST_LETTER = 30 * PIXELS_PER_POINT;
const LEAST_LETTER_SEGMENTS = 9;
/** A chart repeats one or two markers; writing has many shapes. */
const LEAST_LETTER_SHAPES = 4;
const MOST_PICTURES = 12;
/** 300 dpi. */
const MOST_ZOOM = 1.5;

interface Cluster {
  box: Box;
  paints: Paint[];
}

function cluster(paints: Paint[], gapOf: (box: Box) => number): Cluster[] {
  let clusters: Cluster[] = [];
  for (const paint of paints) {
    const reach = padded(paint.box, gapOf(paint.box));
    const [first, ...others] = clusters.filter(({ box }) => overlaps(box, reach));
    if (!first) {
      clusters.push({ box: paint.box, paints: [paint] });
      continue;
    }
    first.box = [paint, ...others].map(({ box }) => box).reduce(union, first.box);
    for (const joined of [paint, ...others.flatMap((other) => other.paints)]) first.paints.push(joined);
    if (others.length > 0) clusters = clusters.filter((kept) => !others.includes(kept));
  }
  return clusters;
}

function imagePictures(paints: Paint[]): PlacedPicture[] {
  return cluster(
    paints.filter(({ density }) => density),
    () => SEAM,
  ).flatMap(({ box, paints: images }) => {
    const pixels = images.reduce((sum, image) => sum + areaOf(image.box) * (image.density ?? 0) ** 2, 0);
    if (areaOf(box) < LEAST_IMAGE_AREA || pixels < LEAST_IMAGE_PIXELS) return [];
    const finest = images.reduce((most, { density = 0 }) => Math.max(most, density), 0);
    return [{ box, zoom: Math.min(finest, MOST_ZOOM) }];
  });
}

function curvePictures(paints: Paint[]): PlacedPicture[] {
  const letters = ({ outlines = [] }: Paint): number[] =>
    outlines.filter((segments) => segments >= LEAST_LETTER_SEGMENTS);
  // Plain letters such as l, v and T are not counted, so a gap may hold a few of them.
  const gapOf = ({ height }: Box): number => 2 * Math.min(height, TALLEST_LETTER);
  return cluster(
    paints.filter((paint) => letters(paint).length > 0),
    gapOf,
  )
    .filter((found) => new Set(found.paints.flatMap(letters)).size >= LEAST_LETTER_SHAPES)
    .map(({ box }) => ({ box: padded(box, gapOf(box)), zoom: 1 }));
}

const joined = (a: PlacedPicture, b: PlacedPicture): PlacedPicture => ({
  box: union(a.box, b.box),
  zoom: Math.max(a.zoom, b.zoom),
});

/** Pictures never overlap, so nothing is read twice. */
function separate(pictures: PlacedPicture[]): PlacedPicture[] {
  for (const picture of pictures) {
    const other = pictures.find((candidate) => candidate !== picture && overlaps(candidate.box, picture.box));
    if (other)
      return separate([...pictures.filter((kept) => kept !== picture && kept !== other), joined(picture, other)]);
  }
  return pictures;
}

export function picturesAmong(paints: Paint[]): PlacedPicture[] {
  const onPage = paints.filter(({ box }) => areaOf(box) > 0);
  const pictures = [...imagePictures(onPage), ...curvePictures(onPage)];
  return pictures.length > MOST_PICTURES ? [pictures.reduce(joined)] : separate(pictures);
}
