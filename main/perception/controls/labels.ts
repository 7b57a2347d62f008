/** Finds the text that is in a control, and the text that names it. */
import { centreY, heightOf, onSameRow, overlapX, overlapY, type Rect, RowIndex, shareInside } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Segment } from '../layout/segment.ts';

/** In ems of the label. An icon may stand before the label that follows, and a settings row is as wide as its pane. */
const REACH = { after: 3, before: 14, beforeSwitch: 60, above: 1.5 };
/** In ems: a label on the left that is this near wins over any text above. */
const CLOSE_BEFORE = 4;
/** In ems: how far a label above may start from its field's left edge. */
const ALIGNED = 1.2;
/** In pixels, for the search: no label's em is larger. */
const LARGEST_EM = 60;
/** Beside a switch, these say its state and not its name. */
const STATE_WORDS = /^(on|off|开|关|開|關)$/i;

export const emOf = (segment: Segment): number => segment.size ?? heightOf(segment);

/** Without the star of a required field, or the colon after it. */
export const labelText = ({ text }: Segment): string => text.replace(/^\*\s*|\s*[:：*]+$/g, '');

export class Texts {
  readonly #index: RowIndex<Segment>;

  constructor(segments: Segment[]) {
    this.#index = new RowIndex(segments);
  }

  inside(box: Rect): Segment[] {
    return this.#index.near(box, 0, 0).filter((segment) => shareInside(segment, box) > 0.6);
  }

  /** What starts at most `reach` pixels right of a box, at its height. */
  beside(box: Rect, reach: number): Segment[] {
    return this.#index
      .near(box, reach, 0)
      .filter((segment) => segment.left > box.left && centreY(segment) > box.top && centreY(segment) < box.bottom);
  }

  near(box: Rect, reachX: number, reachY: number): Segment[] {
    return this.#index.near(box, reachX, reachY);
  }
}

/** Hands out each text as the label of one control at most. */
export class Labels {
  readonly #texts: Texts;
  readonly #controls: RowIndex<Rect>;
  readonly #taken: Set<Segment>;

  constructor(texts: Texts, controls: Rect[]) {
    this.#texts = texts;
    this.#controls = new RowIndex(controls);
    this.#taken = new Set(controls.flatMap((control) => texts.inside(control)));
  }

  /** A check box or a radio button is named by what follows it. A switch may be named from either side. */
  ofToggle(box: Rect, isSwitch: boolean): Segment | undefined {
    const after = this.#onRow(box, 'after', REACH.after);
    if (after && !(isSwitch && STATE_WORDS.test(after.text))) return this.#take(after);
    return this.#take(this.#onRow(box, 'before', isSwitch ? REACH.beforeSwitch : REACH.after));
  }

  ofField(box: Rect): Segment | undefined {
    const before = this.#onRow(box, 'before', REACH.before);
    const above = this.#above(box);
    if (!before || !above) return this.#take(before ?? above);
    const isClose = -overlapX(before, box) < CLOSE_BEFORE * emOf(before);
    // Text between two fields may be the help of the upper one.
    const isUnderAnother = this.#controls.near(above, 0, -overlapY(above, box)).some((other) => other !== box);
    return this.#take(isClose || isUnderAnother || /[:：]$/.test(before.text) ? before : above);
  }

  #take(label: Segment | undefined): Segment | undefined {
    if (label) this.#taken.add(label);
    return label;
  }

  /** The nearest text on one side, unless a control comes first. */
  #onRow(box: Rect, side: 'before' | 'after', ems: number): Segment | undefined {
    const isOnSide = (other: Rect): boolean =>
      onSameRow(other, box) && (side === 'after' ? other.left > box.left : other.left < box.left);
    const reach = ems * LARGEST_EM;
    const words = this.#texts
      .near(box, reach, 0)
      .filter((text) => isOnSide(text) && shareInside(text, box) < 0.5 && labelText(text));
    // A text area's label is at its first line.
    const label = bestOf(words, (text) => overlapX(text, box) - Math.max(0, text.top - box.top));
    if (!label || this.#taken.has(label) || -overlapX(label, box) > ems * emOf(label)) return undefined;
    const isBetween = (other: Rect): boolean => isOnSide(other) && overlapX(other, box) > overlapX(label, box);
    return this.#controls.near(box, reach, 0).some(isBetween) ? undefined : label;
  }

  #above(box: Rect): Segment | undefined {
    const fits = (text: Segment): boolean =>
      centreY(text) < box.top &&
      box.top - text.bottom < REACH.above * emOf(text) &&
      Math.abs(text.left - box.left) < ALIGNED * emOf(text) &&
      !this.#taken.has(text);
    return bestOf(this.#texts.near(box, 0, REACH.above * LARGEST_EM).filter(fits), (text) => text.bottom);
  }
}
