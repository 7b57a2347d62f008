import { expect, test } from 'vitest';
import { pairWithPictures, sizeToAskFor } from '../../main/desktop/capture/monitors.ts';

const RESOLUTIONS =
  '1280x800 1366x768 1440x900 1600x900 1680x1050 1920x1080 1920x1200 2160x1440 2256x1504 2560x1440 2560x1600 2736x1824 2880x1800 3000x2000 3072x1920 3200x2000 3440x1440 3840x2160 5120x2880 1080x1920';
const SCALES = [1, 1.1, 1.25, 4 / 3, 1.5, 1.75, 2, 2.25, 2.5];

test('a picture that is fitted to the size asked for has the pixels of its monitor, at any scaling', () => {
  const resized = [];
  for (const [width, height] of RESOLUTIONS.split(' ').map((both) => both.split('x').map(Number))) {
    for (const scaleFactor of SCALES) {
      for (const round of [Math.floor, Math.ceil]) {
        const size = { width: round(width / scaleFactor), height: round(height / scaleFactor) };
        const asked = sizeToAskFor({ size, scaleFactor });
        if (Math.min(asked.width / width, asked.height / height) !== 1) resized.push([width, height, scaleFactor]);
      }
    }
  }
  expect(resized).toEqual([]);
});

test('pictures go to monitors by their IDs, else by their shapes, else in order', () => {
  const [wide, tall] = [
    { width: 1920, height: 1080 },
    { width: 1080, height: 1920 },
  ];
  const monitors = [wide, wide, tall].map((size, id) => ({ id, size }));
  const pair = (...pictures) =>
    pairWithPictures(
      monitors,
      pictures.map(([displayId, size]) => ({ displayId, size })),
    );
  expect(pair(['1', wide], ['2', tall], ['0', wide])).toEqual([2, 0, 1]);
  expect(pair(['', tall], ['', wide], ['77', wide])).toEqual([1, 2, 0]);
  expect(pair(['', tall])).toEqual([undefined, undefined, 0]);
  expect(pair(['', { width: 500, height: 500 }])).toEqual([0, undefined, undefined]);
});
