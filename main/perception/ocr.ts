/** The built-in engine: pixels to lines to layout. */
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Block, Box, Line } from '../protocol/reading.ts';
import type { Ocr, OcrOptions } from './contract.ts';
import { createDetector } from './detection/detector.ts';
import { opaqueView, sourceBox } from './image/view.ts';
import { arrange } from './layout/arrange.ts';
import { joinBlocks } from './layout/block.ts';
import { writeFlow } from './layout/flow.ts';
import { toRows } from './layout/segment.ts';
import { doubtCutLines } from './text/edges.ts';
import { noticesFor } from './text/notices.ts';
import { readPage } from './text/reader.ts';
import { createRecogniser } from './recognition/recogniser.ts';

function placeBlock(block: Block, place: (box: Box) => Box): Block {
  const placeLine = (line: Line): Line => ({
    ...line,
    box: place(line.box),
    doubtful: line.doubtful.map((word) => ({ ...word, box: place(word.box) })),
  });
  return { ...block, box: place(block.box), lines: block.lines.map(placeLine) };
}

export async function createOcr(options: OcrOptions = {}): Promise<Ocr> {
  const recogniser = await createRecogniser(options);
  const detector = createDetector();
  return {
    async read(pixels, pause = yieldToEventLoop) {
      await pause();
      const opaque = await opaqueView(pixels);
      const { view, segments: found, furniture } = await readPage(opaque, { recogniser, detector, pause });
      await pause();
      const segments = doubtCutLines(found, view.pixels.height);
      const labels = segments.filter(({ turned }) => turned).flatMap((label) => writeFlow(toRows([label])));
      const blocks = [
        ...arrange(
          segments.filter(({ turned }) => !turned),
          furniture,
        ),
        ...labels,
      ].map((block) => placeBlock(block, (box) => sourceBox(view, box, pixels)));
      const { width, height } = pixels;
      return { width, height, text: joinBlocks(blocks), blocks, notices: noticesFor(segments, opaque.pixels) };
    },
    async release() {
      await Promise.all([recogniser.release(), detector.release()]);
    },
  };
}
