/** The passes that go by stretches and tiles, against plain ones that go pixel by pixel. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { colourAt } from '../../main/page/pixels.ts';
import { ColourRow, eachStretchOver } from '../../main/perception/image/rows.ts';
import { findBlobs } from '../../main/perception/ink/blobs.ts';
import { GRAIN, tilesOf } from '../../main/perception/networks/tiles.ts';

const SEEDED = { seed: 17, numRuns: 60 };

/** Grey rectangles on white. */
const pictures = (longest, levels) =>
  fc
    .record({
      width: fc.integer({ min: 1, max: longest }),
      height: fc.integer({ min: 1, max: longest }),
      rects: fc.array(fc.tuple(...Array(4).fill(fc.nat(longest)), fc.constantFrom(...levels)), { maxLength: 12 }),
    })
    .map(({ width, height, rects }) => {
      const data = new Uint8Array(width * height).fill(levels[0]);
      for (const [x, y, across, down, level] of rects) {
        const [left, top] = [x % width, y % height];
        for (let row = top; row < Math.min(height, top + 1 + down / 4); row++)
          data.fill(level, row * width + left, row * width + Math.min(width, left + 1 + (across >> 2)));
      }
      return { data, width, height, channels: 1 };
    });

test('a row comes back from its stretches of one colour, in any number of channels', () => {
  const rows = fc.array(fc.constantFrom(0, 0, 0, 0, 0, 9), { minLength: 12, maxLength: 120 });
  fc.assert(
    fc.property(rows, fc.constantFrom(1, 3, 4), (bytes, channels) => {
      const pixels = { data: Uint8Array.from(bytes), width: Math.floor(bytes.length / channels), height: 1, channels };
      const { ends, colours, count } = new ColourRow(pixels).read(0);
      const stretches = Array.from({ length: count }, (_, at) =>
        Array(ends[at] - (ends[at - 1] ?? 0)).fill(colours[at]),
      );
      expect(stretches.flat()).toEqual(Array.from({ length: pixels.width }, (_, x) => colourAt(pixels, x)));
      expect(stretches.filter(([colour], at) => colour === stretches[at - 1]?.[0])).toEqual([]);
    }),
    SEEDED,
  );
});

test('the stretches over a value hold just the places over it', () => {
  fc.assert(
    fc.property(pictures(40, [0, 63, 64, 128, 255]), fc.constantFrom(63, 127, 200), (plane, least) => {
      const found = new Uint8Array(plane.data.length);
      const whole = { left: 0, top: 0, right: plane.width, bottom: plane.height };
      eachStretchOver(plane, least, whole, (y, left, right) =>
        found.fill(1, y * plane.width + left, y * plane.width + right),
      );
      expect(found).toEqual(plane.data.map((value) => Number(value > least)));
    }),
    SEEDED,
  );
});

test('a blob is all that can be reached from one of its pixels', () => {
  fc.assert(
    fc.property(pictures(40, [0, 1]), ({ data, width }) => {
      const { labels, blobs } = findBlobs(data, width);
      for (const { label, mass } of blobs) {
        const reached = new Set([labels.indexOf(label)]);
        for (const at of reached) {
          const steps = [-1, 0, 1].filter((step) => (at % width) + step >= 0 && (at % width) + step < width);
          for (const next of steps.flatMap((step) => [at + step - width, at + step, at + step + width]))
            if (data[next] === 1) reached.add(next);
        }
        expect([...reached].sort((a, b) => a - b)).toEqual([...labels.keys()].filter((at) => labels[at] === label));
        expect(mass).toBe(reached.size);
      }
      expect([...labels].map(Math.sign)).toEqual([...data]);
    }),
    SEEDED,
  );
});

test('a network that answers with what it is shown gives the picture back, whatever is left out of the tiles', () => {
  fc.assert(
    fc.property(pictures(1500, [0, 80, 255]), fc.constantFrom(1, 2, 4), (pixels, step) => {
      const sampled = ({ data, width, height }) => {
        const [across, down] = [width, height].map((side) => Math.ceil(side / step));
        const values = new Uint8Array(across * down);
        for (let at = 0; at < values.length; at++)
          values[at] = data[(Math.floor(at / across) * width + (at % across)) * step];
        return { data: values, width: across, height: down, step };
      };
      const expected = sampled(pixels);
      // A tile of one colour is passed over, so its part of the plane stays as it was.
      const plane = { ...expected, data: expected.data.slice() };
      const covered = { ...expected, data: new Uint8Array(expected.data.length) };
      for (const { shown, paste } of tilesOf(pixels)) {
        expect([shown.width % GRAIN, shown.height % GRAIN]).toEqual([0, 0]);
        const answer = sampled(shown).data;
        paste(answer, plane);
        paste(answer.fill(1), covered);
      }
      expect(Buffer.compare(plane.data, expected.data)).toBe(0);
      const isEdge = (value, at) => at % expected.width > 0 && value !== expected.data[at - 1];
      expect(expected.data.findIndex((value, at) => isEdge(value, at) && !covered.data[at])).toBe(-1);
    }),
    { ...SEEDED, numRuns: 25 },
  );
});

test('empty room is not shown to a network', () => {
  const pixels = { data: new Uint8Array(600 * 400), width: 600, height: 400, channels: 1 };
  pixels.data[200 * 600 + 300] = 255;
  expect([...tilesOf(pixels)].map(({ shown }) => [shown.width, shown.height])).toEqual([[64, 64]]);
});
