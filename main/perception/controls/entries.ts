/** What a button or a field says, and its states. */
import { joinWrapped } from '../../page/characters.ts';
import { hasHue } from '../../page/colour.ts';
import { boundsOf, centreX, type Rect } from '../../page/rect.ts';
import { quantile } from '../../page/statistics.ts';
import { medianColour } from '../design/palette.ts';
import type { ReadScene } from '../findings/finder.ts';
import { type Segment, toRows } from '../layout/segment.ts';
import type { ControlBox } from './boxes.ts';
import { type Candidate, likelihoodIn } from './evidence.ts';
import { emOf, type Labels, labelText } from './labels.ts';
import { coloursIn, contrastOf, hasRedBorder, inkAndGroundOf, isDisabledButton, strengthBeside } from './looks.ts';

/** Type with less than this share of its label's strength is a placeholder. */
const PALE = 0.68;
/** The contrast ratio below which it is one where no label shows what is usual. */
const PALE_ALONE = 4.8;
/** Without a label, a tinted row or a title bar looks much like a field. */
const SURE_UNLABELLED = 0.85;
/** In ems: a field's text starts no farther in than this, with room for an icon. */
const DEEPEST_INSET = 3.5;
const SAMPLED = 40;

const textOf = (inside: Segment[]): string =>
  joinWrapped(toRows(inside).map(({ segments }) => segments.map(({ text }) => text).join(' ')));

/** `toggles` show the page's accent colour, beside which a disabled button is pale. */
export function describeButtons({ pixels, segments }: ReadScene, buttons: ControlBox[], toggles: Rect[]): Candidate[] {
  if (buttons.length === 0) return [];
  const looks = buttons.map(({ inside }) => inkAndGroundOf(pixels, boundsOf(inside)));
  const ticks = toggles.slice(0, SAMPLED).map((toggle) => medianColour(coloursIn(pixels, toggle).filter(hasHue)));
  const accents = [...looks.map(({ ground }) => ground), ...ticks];
  const usual = quantile(
    segments.slice(0, SAMPLED).map((text) => contrastOf(inkAndGroundOf(pixels, text))),
    0.75,
  );
  return buttons.map((button, index) => ({
    ...button,
    label: textOf(button.inside),
    likelihoods: { disabled: Number(isDisabledButton(looks[index], usual, accents)) },
  }));
}

export function describeField({ pixels, maps }: ReadScene, field: ControlBox, labels: Labels): Candidate | undefined {
  const { inside, confidence } = field;
  const label = labels.ofField(field);
  const text = inside.length > 0 ? boundsOf(inside) : undefined;
  const startsAtLeft =
    text && text.left - field.left < DEEPEST_INSET * emOf(inside[0]) && centreX(text) < centreX(field);
  if (!label && (confidence < SURE_UNLABELLED || !startsAtLeft)) return undefined;
  const look = text && inkAndGroundOf(pixels, text);
  const isPale =
    look && (label ? strengthBeside(look, inkAndGroundOf(pixels, label)) < PALE : contrastOf(look) < PALE_ALONE);
  // The value of a disabled field is as pale as a placeholder.
  const disabled = likelihoodIn(maps.disabled, text ?? field);
  const content = isPale && disabled < 0.5 ? { value: '', placeholder: textOf(inside) } : { value: textOf(inside) };
  const likelihoods = { disabled, invalid: Number(hasRedBorder(pixels, field)) };
  return { ...field, ...content, label: label ? labelText(label) : '', likelihoods };
}
