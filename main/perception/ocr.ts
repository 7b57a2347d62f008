/** The built-in engine: pixels to a page model. */
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { findOcrWeights, type OcrWeights } from '../models/ocr-weights.ts';
import type { Element } from '../page/elements.ts';
import type { Pixels } from '../page/pixels.ts';
import { toBox } from '../page/rect.ts';
import { flatten, moved } from '../page/tree.ts';
import type { Ocr } from './contract.ts';
import { isMostlyClear, measureDesign } from './design/design.ts';

import { findAll } from './findings/findings.ts';
import { addWhereabouts } from './findings/whereabouts.ts';
import { opaqueView, sourceBox } from './image/view.ts';
import { surveyInk } from './ink/survey.ts';
import { arrange } from './layout/arrange.ts';
import type { Segment } from './layout/segment.ts';
import { segmentsOfSpans } from './layout/spans.ts';
import { NetworkPool } from './networks/pool.ts';
import { createRecogniser } from './recognition/recogniser.ts';
import { separate } from './scene/separate.ts';
import { timed } from './stages.ts';
import { doubtCutLines } from './text/edges.ts';
import { noticesFor } from './text/notices.ts';
import { readLevelText, readPage } from './text/reader.ts';

export async function createOcr(chosen?: OcrWeights): Promise<Ocr> {
  const weights = chosen ?? (await findOcrWeights());
  const networks = new NetworkPool(weights);
  const recogniser = createRecogniser(networks, weights.ownFolder !== undefined);
  // Weights that cannot be used are named before any page is read.
  await Promise.all((['scene', 'shapes', 'ppOcr'] as const).map((name) => networks.load(name))).catch(
    async (error: unknown) => {
      await networks.release();
      throw error;
    },
  );
  return {
    async read(pixels, pause = yieldToEventLoop, trace = undefined) {
      await pause();
      const tools = { networks, recogniser, pause, trace };
      const opaque = await opaqueView(pixels);
      await trace?.('source', opaque.pixels);
      const { view, maps, segments: read, unread, furniture } = await timed('text', () => readPage(opaque, tools));
      await trace?.(
        'text',
        view.pixels,
        read.map((segment) => ({
          box: toBox(segment),
          label: segment.text,
          colour: segment.words?.some(({ doubtful }) => doubtful) ? 'red' : 'green',
        })),
      );
      const notices = noticesFor(read, opaque.pixels);
      const { rules, surfaces } = furniture;
      const { found, segments } = await findAll({
        rules,
        surfaces,
        notices,
        pause,
        trace,
        maps,
        pixels: view.pixels,
        segments: doubtCutLines(read, view.pixels.height),
        read: (other) => readLevelText(other, { ...tools, trace: undefined }),
      });
      await pause();
      const laidOut = [
        ...(await timed('layout', () => arrange(segments, furniture))),
        ...found,
        ...unread.map((rect): Element => ({ kind: 'unread', box: toBox(rect) })),
      ];
      addWhereabouts(laidOut);
      const { elements, background } = await timed('design', () =>
        measureDesign({ pixels: view.pixels, pause, trace }, laidOut),
      );
      await trace?.(
        'elements',
        view.pixels,
        flatten(elements).map(({ box, kind }, index) => ({ box, label: `${index + 1} ${kind}`, colour: 'blue' })),
      );
      const { width, height } = pixels;
      return {
        width,
        height,
        elements: moved(elements, (box) => sourceBox(view, box, pixels), view.step),
        notices,
        background: isMostlyClear(pixels) ? { ...background, transparent: true } : background,
      };
    },
    async find(pixels, spans, pause) {
      const maps = await separate(pixels, networks, pause);
      const { rules } = await surveyInk(maps, pause);
      const read = (other: Pixels): Promise<Segment[]> => readLevelText(other, { networks, recogniser, pause });
      const segments = segmentsOfSpans(spans, rules);
      return (await findAll({ pixels, maps, segments, rules, surfaces: [], notices: [], read, pause })).found;
    },
    release: () => networks.release(),
  };
}
