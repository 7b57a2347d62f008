/** What is not in a page's characters, in words: for the status block, `summary` and `extract`. */
import { diagramFindings } from './diagram-findings.ts';
import type { Element, ElementKind, ElementOf } from '../page/elements.ts';
import { groupBy } from '../page/statistics.ts';
import { flatten } from '../page/tree.ts';
import { chartFindings } from './chart.ts';
import { controlFindings } from './controls.ts';
import { iconFindings, markFindings, styleFindings } from './emphasis.ts';
import type { FindingContext, Findings, Quote } from './finding.ts';
import { unreadFindings } from './unread.ts';

type Writer<Kind extends ElementKind> = (found: ElementOf<Kind>[], context: FindingContext) => Findings;

const nothing = (): Findings => ({});

/** In the order of telling, the weightiest first: marks, charts, diagrams, styles, controls, icons. */
const WRITERS: { [Kind in ElementKind]: Writer<Kind> } = {
  mark: markFindings,
  chart: chartFindings,
  diagram: diagramFindings,
  style: styleFindings,
  control: controlFindings,
  icon: iconFindings,
  text: nothing,
  code: nothing,
  heading: nothing,
  table: nothing,
  panel: nothing,
  picture: nothing,
  unread: unreadFindings,
};

const write = <Kind extends ElementKind>(kind: Kind, found: Element[], context: FindingContext): Findings =>
  WRITERS[kind](found as ElementOf<Kind>[], context);

/** One for each kind of element on the page. */
export function findingsOf(elements: Element[], quote: Quote): Findings[] {
  const byKind = groupBy(flatten(elements), ({ kind }) => kind);
  return (Object.keys(WRITERS) as ElementKind[]).flatMap((kind) => {
    const found = byKind.get(kind);
    return found ? [write(kind, found, { elements, quote })] : [];
  });
}
