/** What has been filled in on a form. Values come from the fields, since their drawn form may be stale or cut off. */
import type { PDFPage, PDFWidget } from 'mupdf';
import { type Box, overlaps, scaled } from '../../page/box.ts';
import type { LayerSpan } from '../document.ts';
import { boxOfPdfRect, mupdf, PIXELS_PER_POINT, withObjects } from './library.ts';

const NOT_SHOWN = mupdf.PDFAnnotation.IS_HIDDEN | mupdf.PDFAnnotation.IS_NO_VIEW;
const LINE_HEIGHT = 12 * PIXELS_PER_POINT;
/** No value can be seen in a field lower or narrower than this. */
const LEAST_SIDE = 4 * PIXELS_PER_POINT;

function valueOf(widget: PDFWidget): string {
  if (widget.isCheckbox() || widget.isRadioButton()) {
    // The buttons of a group share one value; each one's own state says which is on.
    const state = withObjects((own) => own(own(widget.getObject()).get('AS')).asName()) || widget.getValue();
    return state && state !== 'Off' ? '[x]' : '[ ]';
  }
  if (widget.isChoice())
    return widget.getOptions()[widget.getOptions(true).indexOf(widget.getValue())] ?? widget.getValue();
  return widget.isText() && !widget.isPassword() ? widget.getValue() : '';
}

function spansOf(widget: PDFWidget): LayerSpan[] {
  const field = scaled(boxOfPdfRect(widget.getBounds()), PIXELS_PER_POINT);
  const lines = valueOf(widget)
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  const height = Math.min(LINE_HEIGHT, field.height / lines.length);
  const top = widget.isMultiline() ? field.y : field.y + (field.height - height * lines.length) / 2;
  return lines.map((text, index) => {
    const box = scaled(
      { x: field.x, y: top + index * height, width: Math.min(field.width, text.length * height), height },
      1,
    );
    return { text, box, monospaced: false, font: '', turns: 0, slanted: false };
  });
}

export function formValues(page: PDFPage, bounds: Box): Record<'visible' | 'hidden', LayerSpan[]> {
  return withObjects((own) => {
    const values: Record<'visible' | 'hidden', LayerSpan[]> = { visible: [], hidden: [] };
    for (const widget of page.getWidgets().map(own)) {
      const { width, height } = scaled(boxOfPdfRect(widget.getBounds()), PIXELS_PER_POINT);
      const shown = !(widget.getFlags() & NOT_SHOWN) && Math.min(width, height) >= LEAST_SIDE;
      for (const span of spansOf(widget)) {
        if (shown && overlaps(bounds, span.box)) values.visible.push(span);
        else if (!widget.isButton()) values.hidden.push(span);
      }
    }
    return values;
  });
}
