/** What a person would see at once to be wrong with a design. Each test is strict, as a false alarm costs an agent work. */
import { areaOf, type Box, holdsCentreOf, overlaps } from '../page/box.ts';
import { contrastRatio, fromHex } from '../page/colour.ts';
import type { Panel } from '../page/design.ts';
import { isWritten, type Page } from '../page/elements.ts';
import { labelsOf } from '../page/labels.ts';
import { holderOf } from '../page/nesting.ts';
import { heightOf, overlapY, toRect } from '../page/rect.ts';
import { bestOf, groupBy } from '../page/statistics.ts';
import type { Line } from '../page/text.ts';
import { elementsOfKind, flatten, ownLines } from '../page/tree.ts';
import { quoted } from './accents.ts';
import { writeBox } from './looks.ts';

/** WCAG asks for 4.5. Hints, line numbers and disabled text are set as low as this on purpose. */
const LOWEST_CONTRAST = 1.7;
/** In pixels: the side bearing of a letter, and the error of measuring. */
const NEAR = 2;
const WORDS_OF_A_SENTENCE = 4;
const MOST_OF_A_KIND = 4;

export interface Flaw {
  flaw: 'overlap' | 'clipped' | 'out of line' | 'low contrast';
  box: Box;
  description: string;
}

interface Design {
  labels: Line[];
  panels: Panel[];
  grainy: boolean;
  /** The labels of each panel, without those of the panels in it. */
  texts: Map<Panel | undefined, Line[]>;
}

const named = ({ text, box }: Line): string => `${quoted(text)} ${writeBox(box)}`;
const rightOf = ({ x, width }: Box): number => x + width;

function nameOfPanel(panel: Panel, { texts }: Design): string {
  const [first] = texts.get(panel) ?? [];
  return `the panel ${first ? `${quoted(first.text)} ` : ''}${writeBox(panel.box)}`;
}

function lowContrast({ labels, panels }: Design, excused: Box[]): Flaw[] {
  const dialog = panels.find(({ over }) => over === 'dimmed page');
  return labels.flatMap((label): Flaw[] => {
    const { colours, box, text } = label;
    if (!colours || !/\p{L}{3}|\p{Script=Han}{2}/u.test(text) || (dialog && !overlaps(dialog.box, box))) return [];
    const ratio = contrastRatio(fromHex(colours.ink), fromHex(colours.background));
    if (ratio >= LOWEST_CONTRAST || excused.some((other) => holdsCentreOf(other, box))) return [];
    const description = `${named(label)} has low contrast: ${colours.ink} on ${colours.background} is ${ratio.toFixed(1)}:1.`;
    return [{ flaw: 'low contrast', box, description }];
  });
}

/** Ink that runs right up to the side of a badge or a button, or across it. */
function overlapping(design: Design): Flaw[] {
  const shaped = design.panels.filter((panel) => (panel.radius ?? panel.over) && design.texts.has(panel));
  return shaped.flatMap((panel) => {
    const [edges, own] = [toRect(panel.box), design.texts.get(panel) ?? []];
    return design.labels.flatMap((label): Flaw[] => {
      const text = toRect(label.box);
      if (overlapY(text, edges) < 0.6 * heightOf(text) || !/\p{L}{2}/u.test(label.text)) return [];
      const crosses = (at: number): boolean => text.left < at - NEAR && text.right > at + NEAR;
      const touches = text.left < edges.left - NEAR && text.right >= edges.left;
      if (!touches && !crosses(edges.right)) return [];
      const how = own.includes(label) ? 'spills out of' : 'is overlapped by';
      const description = `${named(label)} ${how} ${nameOfPanel(panel, design)}.`;
      return [{ flaw: 'overlap', box: label.box, description }];
    });
  });
}

/** Why the end of a label looks cut off by its panel. */
function cutBy(panel: Panel, label: Line, own: Line[], { panels, grainy }: Design): string | undefined {
  const room = rightOf(panel.box) - rightOf(label.box);
  const indent = label.box.x - panel.box.x;
  const isAtBorder = room <= (panel.border?.thickness ?? 0);
  if (room < -NEAR || (!isAtBorder && Math.abs(room - indent) > 2 * NEAR)) return undefined;
  const padding = own.reduce((least, { box }) => Math.min(least, box.x - panel.box.x), indent);
  if (padding < 3 * NEAR) return undefined;
  // The edges of a compressed panel are not sure to the pixel.
  if (!grainy && isAtBorder) return 'it runs into the right edge of its panel';
  // A panel that has the width of its neighbours was not made to fit this text.
  const hasTwin = panels.some(
    (other) => other !== panel && other.box.y === panel.box.y && Math.abs(other.box.width - panel.box.width) <= 1,
  );
  const goesOn = own.some(
    ({ box, size }) => size === label.size && box.y > label.box.y && box.y < label.box.y + 2 * label.box.height,
  );
  const isSentence = label.text.split(' ').length >= WORDS_OF_A_SENTENCE && /\p{L}$/u.test(label.text);
  const fillsIt = indent <= padding + NEAR && Math.abs(room - padding) <= NEAR;
  return hasTwin && isSentence && fillsIt && !goesOn && own.length > 1
    ? "it stops just where its panel's padding starts, and no line follows"
    : undefined;
}

function clipped(design: Design, page: Page): Flaw[] {
  return [...design.texts].flatMap(([panel, own]) =>
    own.flatMap((label): Flaw[] => {
      if (!/[\p{L}\d]{3}/u.test(label.text)) return [];
      // A picture that was cropped close to its text touches it on both sides.
      const isAtEdge = rightOf(label.box) >= page.width && label.box.x > NEAR;
      const cause = isAtEdge ? 'it runs into the right edge of the picture' : panel && cutBy(panel, label, own, design);
      const end = quoted(label.text.split(' ').at(-1)?.slice(-20) ?? '');
      const description = `${named(label)} may be clipped at ${end}: ${cause}.`;
      return cause ? [{ flaw: 'clipped', box: label.box, description }] : [];
    }),
  );
}

/** In cards of one size, a button that is not where the others have theirs. */
function outOfLine(design: Design): Flaw[] {
  const inCards = design.panels.flatMap((panel) => {
    const card = holderOf(panel, design.panels);
    if (!card || !design.texts.has(panel) || areaOf(panel.box) > areaOf(card.box) / 2) return [];
    return [{ panel, card, x: panel.box.x - card.box.x, y: panel.box.y - card.box.y }];
  });
  const kinds = groupBy(inCards, ({ panel, card }) => [card.box.y, card.box.height, panel.box.height].join());
  return [...kinds.values()].flatMap((group) => {
    if (group.length < 3 || new Set(group.map(({ card }) => card)).size < group.length) return [];
    const alike = (one: (typeof group)[number]): typeof group =>
      group.filter(({ x, y }) => Math.abs(x - one.x) <= 1 && Math.abs(y - one.y) <= 1);
    const usual = bestOf(group, (one) => alike(one).length) ?? group[0];
    const odd = group.filter((one) => !alike(usual).includes(one));
    if (odd.length !== 1) return [];
    const [{ panel, x, y }] = odd;
    const offsets = [
      Math.abs(y - usual.y) > NEAR && `${Math.abs(y - usual.y)}px ${y > usual.y ? 'lower' : 'higher'}`,
      Math.abs(x - usual.x) > NEAR && `${Math.abs(x - usual.x)}px further ${x > usual.x ? 'right' : 'left'}`,
    ].filter(Boolean);
    const description = `In its card, ${nameOfPanel(panel, design)} is ${offsets.join(' and ')} than its like in the other cards.`;
    return offsets.length > 0 ? [{ flaw: 'out of line' as const, box: panel.box, description }] : [];
  });
}

export function flawsOf(page: Page): Flaw[] {
  const elements = flatten(page.elements);
  const panels = elementsOfKind(page.elements, 'panel');
  const labels = elements
    .flatMap(ownLines)
    .filter(({ phrases }) => phrases)
    .flatMap(labelsOf);
  const design = {
    labels,
    panels,
    grainy: Boolean(page.background?.grainy),
    texts: groupBy(labels, (label) => holderOf(label, panels)),
  };
  // A hint in a field, a dimmed line of code or the words on a photo are faint for a reason.
  const excused = elements.filter((one) => one.kind === 'code' || (!isWritten(one) && one.kind !== 'panel'));
  // On paper and in a compressed picture, thin strokes never reach their colour.
  const faint =
    page.background?.mixed || design.grainy
      ? []
      : lowContrast(
          design,
          excused.map(({ box }) => box),
        );
  // A terminal's prompt sets its words hard against coloured cells.
  const typed = elementsOfKind(page.elements, 'code');
  const overlaid = overlapping(design).filter(({ box }) => !typed.some((code) => holdsCentreOf(code.box, box)));
  return [overlaid, clipped(design, page), outOfLine(design), faint].flatMap((flaws) => flaws.slice(0, MOST_OF_A_KIND));
}
