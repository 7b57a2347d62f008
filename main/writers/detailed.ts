/** What depth `detailed` says of each kind of element. */
import { isHan } from '../page/characters.ts';
import type { Element, ElementKind, ElementOf } from '../page/elements.ts';
import { cellText, type Table } from '../page/table.ts';
import type { Line } from '../page/text.ts';
import { quoted } from './accents.ts';
import { describeChart } from './chart.ts';
import { describeControl } from './controls.ts';
import { describeDiagram } from './diagram-findings.ts';
import { describeIcon, describeMark, describeStyle } from './emphasis.ts';
import { writeColour, writePaint } from './looks.ts';
import { writeElement } from './page-text.ts';

/** Written as one line, `name [x,y,width,height] about`, with the body under it. */
export interface Description {
  /** What it is, in a few words, such as `Button "Save"` or `Bar chart`. */
  name: string;
  /** The rest of that line, such as a state. */
  about?: string;
  /** Whole lines, such as a table or Mermaid. */
  body?: string;
}

const MOST_MERGED_CELLS = 8;

/** Markdown cannot show them. */
function mergedCellsOf({ cells }: Table): string | undefined {
  const merged = cells.filter(({ rowSpan, columnSpan }) => rowSpan * columnSpan > 1);
  const told = merged.slice(0, MOST_MERGED_CELLS).map((cell) => {
    const spans = [cell.rowSpan > 1 && `${cell.rowSpan} rows`, cell.columnSpan > 1 && `${cell.columnSpan} columns`];
    return `${quoted(cellText(cell))} spans ${spans.filter(Boolean).join(' and ')}`;
  });
  if (merged.length > told.length) told.push(`${merged.length - told.length} more cells are merged`);
  return told.join('; ') || undefined;
}

function directionOf({ lines }: ElementOf<'text' | 'heading'>): string | undefined {
  const isColumn = ({ text, box }: Line): boolean => box.height > 2 * box.width && [...text].some(isHan);
  return lines.every(isColumn) ? 'vertical (columns go from right to left)' : undefined;
}

const DESCRIBERS: { [Kind in ElementKind]: (element: ElementOf<Kind>) => Description } = {
  text: (text) => ({ name: 'Text', about: directionOf(text), body: writeElement(text) }),
  code: (code) => ({ name: 'Monospaced text', body: writeElement(code) }),
  heading: (heading) => ({ name: 'Heading', about: directionOf(heading), body: writeElement(heading) }),
  table: (table) => ({ name: 'Table', about: mergedCellsOf(table), body: writeElement(table) }),
  control: describeControl,
  chart: describeChart,
  diagram: describeDiagram,
  mark: describeMark,
  style: describeStyle,
  icon: describeIcon,
  unread: () => ({ name: 'Text that could not be read' }),
  panel: (panel) => ({ name: 'Panel', about: writePaint(panel) }),
  picture: ({ colours, decoded, seal }) => ({
    name: seal
      ? 'Seal, whose own text is not read'
      : decoded === undefined
        ? 'Graphic that OCR cannot describe'
        : 'QR code',
    about: colours.map(writeColour).join(', '),
    body: decoded && `Decodes to: ${decoded}`,
  }),
};

/** Without its children. */
export function describe(element: Element): Description {
  return (DESCRIBERS[element.kind] as (element: Element) => Description)(element);
}
