import type { PDFPage, StructuredText } from 'mupdf';
import { type Box, holdsCentreOf, scaled } from '../../page/box.ts';
import type { Layer, LayerSpan } from '../document.ts';
import { formValues } from './form-fields.ts';
import { boxOfPdfRect, mupdf, type Own, PIXELS_PER_POINT, withObjects } from './library.ts';
import { edgesOf } from './linework.ts';
import { picturesAmong } from './pictures.ts';
import { isPlainPage } from './plain-pages.ts';
import type { Drawing } from './render.ts';
import { MOST_SIDES, surveyPage } from './survey.ts';
import { layerLinesOf, spellOut, type SpeltLine, toSpans } from './text-lines.ts';
import { asRead } from './typesetting/as-read.ts';
import { isPlainlyVisible, sortByVisibility } from './visibility.ts';

/** Text that is clipped away or off the page is wanted too, so that it can be flagged. A display list would drop it. */
const TEXT_OPTIONS = 'clip=no';

/** Form fields are read apart. */
function withoutFields(page: PDFPage): Drawing {
  return {
    run(device, matrix) {
      page.runPageContents(device, matrix);
      page.runPageAnnots(device, matrix);
    },
  };
}

/** What was typed or stamped on the page afterwards. */
function annotationText(page: PDFPage, own: Own): StructuredText {
  const list = own(new mupdf.DisplayList(page.getBounds()));
  const recorder = own(new mupdf.DisplayListDevice(list));
  page.runPageAnnots(recorder, mupdf.Matrix.identity);
  recorder.close();
  return own(list.toStructuredText(TEXT_OPTIONS));
}

export function readLayer(page: PDFPage, bounds: Box): Layer {
  return withObjects((own) => {
    const drawing = withoutFields(page);
    const isAnnotated = page.getAnnotations().map(own).length > 0;
    const texts = [own(page.toStructuredText(TEXT_OPTIONS)), ...(isAnnotated ? [annotationText(page, own)] : [])];
    const linesByText = texts.map(layerLinesOf);
    const lines = linesByText.flat();
    const survey =
      !isAnnotated && isPlainPage(page, bounds, lines)
        ? { paints: [], runs: [], rules: [], fills: [], curves: [], hasGraphics: false }
        : surveyPage(drawing, bounds, false);
    const spelt = (): SpeltLine[] => texts.flatMap((text, index) => spellOut(text, linesByText[index]));
    const sorted = isPlainlyVisible(survey, lines) ? undefined : sortByVisibility(drawing, bounds, spelt());
    const { lines: visible, rules } = asRead(sorted?.visible ?? lines, () => sorted?.visible ?? spelt(), survey.rules);
    const form = formValues(page, bounds);
    const unseen = [...toSpans(sorted?.hidden ?? []), ...form.hidden];
    const sheet = unseen.length > 0 ? scaled(boxOfPdfRect(page.getBounds('MediaBox')), PIXELS_PER_POINT) : bounds;
    const isCropped = ({ box }: LayerSpan): boolean => holdsCentreOf(sheet, box) && !holdsCentreOf(bounds, box);
    return {
      visible: [...toSpans(visible), ...form.visible],
      hidden: unseen.filter((span) => !isCropped(span)),
      cropped: unseen.filter(isCropped),
      pictures: picturesAmong(survey.paints),
      rules,
      edges: edgesOf(survey.fills),
      shapes: [
        ...survey.curves.map((box) => ({ box, plain: false })),
        ...survey.paints.map(({ box, outlines }) => ({
          box,
          plain: outlines?.length === 1 && outlines[0] <= MOST_SIDES,
        })),
      ],
      hasGraphics: survey.hasGraphics,
    };
  });
}
