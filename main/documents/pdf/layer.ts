import type { DisplayList, PDFPage } from 'mupdf';
import type { Box } from '../../protocol/reading.ts';
import type { Layer } from '../document.ts';
import { formValues } from './form-fields.ts';
import { mupdf, withObjects, type Own } from './library.ts';
import { findPictures } from './pictures.ts';
import { surveyPage } from './survey.ts';
import { charactersOf, linesOf, toSpans } from './text-lines.ts';
import { isPlainlyVisible, sortByVisibility } from './visibility.ts';

/** Text that is clipped away or off the page is wanted too, so that it can be flagged. */
const TEXT_OPTIONS = 'clip=no';

/** Parses the page once, for all the passes over it. Form fields are read apart. */
function record(page: PDFPage, own: Own): DisplayList {
  const list = own(new mupdf.DisplayList(page.getBounds()));
  const recorder = own(new mupdf.DisplayListDevice(list));
  page.runPageContents(recorder, mupdf.Matrix.identity);
  page.runPageAnnots(recorder, mupdf.Matrix.identity);
  recorder.close();
  return list;
}

export function readLayer(page: PDFPage, bounds: Box): Layer {
  return withObjects((own) => {
    const list = record(page, own);
    const survey = surveyPage(list, bounds, false);
    const text = own(list.toStructuredText(TEXT_OPTIONS));
    const lines = linesOf(text);
    const { visible, hidden } = isPlainlyVisible(survey, lines)
      ? { visible: lines, hidden: [] }
      : sortByVisibility(list, bounds, lines, charactersOf(text, lines));
    const form = formValues(page, bounds);
    return {
      visible: [...toSpans(visible), ...form.visible],
      hidden: [...toSpans(hidden), ...form.hidden],
      pictures: findPictures(survey.paints),
      hasGraphics: survey.hasGraphics,
    };
  });
}
