/** What a writer of findings is given, and what it gives. */
import type { Element } from '../page/elements.ts';
import type { KeyDatum } from './key-data.ts';

/** Every word from the picture goes into a sentence through this, which quotes, shortens or withholds it. */
export type Quote = (text: string) => string;

export interface FindingContext {
  /** The whole page. */
  elements: Element[];
  quote: Quote;
}

/** The headings of `extract` that findings are listed under, by the kind of their data. */
export const FINDING_HEADINGS = {
  mark: 'Drawn marks',
  invoice: 'Invoice',
  style: 'Styled text',
  chart: 'Charts',
  diagram: 'Diagrams',
  control: 'Controls',
  icon: 'Status icons',
} as const;

export type FindingKind = keyof typeof FINDING_HEADINGS;

export interface FindingDatum extends Pick<KeyDatum, 'value' | 'label' | 'rows' | 'language'> {
  kind: FindingKind;
}

/** Of all the elements of one kind on a page. Sentences are whole, and the most telling comes first. */
export interface Findings {
  /** For the status block at depth `ocr`. Short, since all kinds share a line or two. */
  status?: string[];
  /** For `summary`, where they are not those of `status`. */
  points?: string[];
  /** What the whole picture is, if it is one of these, such as "A bar chart". It opens the summary. */
  subject?: string;
  /** For `extract`. */
  data?: FindingDatum[];
}
