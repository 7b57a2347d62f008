/** The findings of a page, each with a name in the user's language and the picture's own words. */
import type { Box } from '../../main/page/box.ts';
import type { Messages } from '../../main/protocol/messages/messages.ts';
import type { ResultElement } from '../../main/protocol/page-result.ts';

type Words = Messages['findings'];

export interface Finding {
  element: ResultElement;
  box: Box;
  name: string;
  text: string;
}

/** More would hide the picture, and slow the window. */
const MOST_SHOWN = 200;

function nameOf(element: ResultElement, words: Words): [name: string, ...texts: (string | undefined)[]] | undefined {
  switch (element.kind) {
    case 'mark':
      return [words.marks[element.shape], element.target, element.note && words.note(element.note)];
    case 'style':
      return [words.styles[element.style], element.text];
    case 'icon':
      return [words.icons[element.status ?? 'plain'], element.label];
    case 'control':
      return [
        words.controls[element.role],
        element.label,
        element.value,
        ...element.states.map((state) => words.states[state]),
      ];
    case 'chart':
      return [words.chart, element.title];
    case 'diagram':
      return [words.diagram, words.diagramSize(element.nodes.length, element.edges.length)];
    default:
      return undefined;
  }
}

/** What a person drew comes first. */
export function findingsOn(elements: ResultElement[], words: Words): Finding[] {
  return elements
    .flatMap((element) => {
      const [name, ...texts] = nameOf(element, words) ?? [];
      return name ? [{ element, box: element.box, name, text: texts.filter(Boolean).join(' · ') }] : [];
    })
    .sort((a, b) => Number(b.element.kind === 'mark') - Number(a.element.kind === 'mark'))
    .slice(0, MOST_SHOWN);
}
