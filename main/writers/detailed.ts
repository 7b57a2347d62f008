/** What depth `detailed` says of each kind of element. */
import { describeDiagram } from './diagram-findings.ts';
import type { Element, ElementKind, ElementOf } from '../page/elements.ts';
import { describeChart } from './chart.ts';
import { describeControl } from './controls.ts';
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

const DESCRIBERS: { [Kind in ElementKind]: (element: ElementOf<Kind>) => Description } = {
  text: (text) => ({ name: 'Text', body: writeElement(text) }),
  code: (code) => ({ name: 'Monospaced text', body: writeElement(code) }),
  heading: (heading) => ({ name: 'Heading', body: writeElement(heading) }),
  table: (table) => ({ name: 'Table', body: writeElement(table) }),
  control: describeControl,
  chart: describeChart,
  diagram: describeDiagram,
  mark: describeMark,
  style: describeStyle,
  icon: describeIcon,
  unread: () => ({ name: 'Text that could not be read' }),
  panel: (panel) => ({ name: 'Panel', about: writePaint(panel) }),
  picture: ({ colours, decoded }) => ({
    name: decoded === undefined ? 'Graphic that OCR cannot describe' : 'QR code',
    about: colours.map(writeColour).join(', '),
    body: decoded && `Decodes to: ${decoded}`,
  }),
};

/** Without its children. */
export function describe(element: Element): Description {
  return (DESCRIBERS[element.kind] as (element: Element) => Description)(element);
}
