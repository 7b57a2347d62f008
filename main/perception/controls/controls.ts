/** Finds buttons, toggles, fields and tabs, each with its label, value and states. */
import type { Control, ControlState } from '../../page/control.ts';
import { byLeft, byTop, onSameRow, type Rect, RowIndex, shareInside, toBox, toRect } from '../../page/rect.ts';
import { spreadWords, type Tick } from '../../page/text.ts';
import type { ReadScene } from '../findings/finder.ts';
import { findBoxes } from './boxes.ts';
import { describeButtons, describeField } from './entries.ts';
import type { Candidate } from './evidence.ts';
import { Labels, labelText, Texts } from './labels.ts';
import { findTabs } from './tabs.ts';
import { findToggles } from './toggles.ts';

/** A state is claimed above the one, denied below the other, and named as unsure between them. */
const [CLAIMED, DENIED] = [0.6, 0.4];
const TICKS: Partial<Record<Control['role'], [Tick, Tick]>> = {
  checkbox: ['checked', 'unchecked'],
  radio: ['chosen', 'unchosen'],
};

function toControl(candidate: Candidate): Control {
  const { role, label = '', value, placeholder, confidence, likelihoods } = candidate;
  const statesOver = (least: number): ControlState[] =>
    Object.entries(likelihoods).flatMap(([state, likelihood]) => (likelihood > least ? (state as ControlState) : []));
  const states = statesOver(CLAIMED);
  const unsure = statesOver(DENIED).filter((state) => !states.includes(state));
  return {
    kind: 'control',
    box: toBox(candidate),
    confidence,
    role,
    label,
    ...(value !== undefined && { value }),
    ...(placeholder && { placeholder }),
    states,
    ...(unsure.length > 0 && { unsure }),
  };
}

/** A toggle whose setting cannot be told is left out, and so is a lone square that no text names. */
function labelToggle(toggle: Candidate, labels: Labels): Candidate | undefined {
  const { role, likelihoods } = toggle;
  const { checked = 0 } = likelihoods;
  if (checked > DENIED && checked <= CLAIMED) return undefined;
  const label = labels.ofToggle(toggle, role === 'switch');
  if (!label) return undefined;
  const tick = TICKS[role]?.[checked > CLAIMED ? 0 : 1];
  if (tick) {
    const [first] = (label.words ??= spreadWords({ ...label, box: toBox(label) }));
    if (first) first.tick = tick;
  }
  return { ...toggle, label: labelText(label) };
}

/** Leaves out what lies on any of the others, or has one of them in it. */
function apartFrom<Found extends Rect>(others: Rect[], found: Found[]): Found[] {
  const index = new RowIndex(others);
  const shared = (a: Rect, b: Rect): number => Math.max(shareInside(a, b), shareInside(b, a));
  return found.filter((rect) => index.near(rect, 0, 0).every((other) => shared(rect, other) < 0.5));
}

export async function findControls(scene: ReadScene): Promise<Control[]> {
  const segments = scene.segments.filter(({ turned }) => !turned);
  const texts = new Texts(segments);
  // The nodes of a diagram look like buttons, and the keys of a chart like check boxes.
  const drawings = scene.found.filter(({ kind }) => /chart|diagram/.test(kind)).map(({ box }) => toRect(box));
  const tabs = apartFrom(drawings, findTabs(scene, segments));
  await scene.pause();
  const boxes = apartFrom([...drawings, ...tabs], await findBoxes(scene, texts));
  const toggles = apartFrom([...drawings, ...boxes], findToggles(scene, texts));
  const labels = new Labels(texts, [...tabs, ...toggles, ...boxes]);
  await scene.pause();
  const labelled = toggles.flatMap((toggle) => labelToggle(toggle, labels) ?? []);
  // A tick or a dot that was read as a character is now told as a state.
  const signs = new Set(labelled.flatMap((toggle) => texts.inside(toggle)).filter(({ text }) => text.length === 1));
  scene.segments = scene.segments.filter((segment) => !signs.has(segment));
  const found = [
    ...tabs,
    ...labelled,
    ...boxes.flatMap((box) => (box.role === 'button' ? [] : (describeField(scene, box, labels) ?? []))),
    ...describeButtons(
      scene,
      boxes.filter(({ role }) => role === 'button'),
      toggles,
    ),
  ];
  return found.sort((a, b) => (onSameRow(a, b) ? byLeft(a, b) : byTop(a, b))).map(toControl);
}
