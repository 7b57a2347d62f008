/** Finds buttons, toggles, fields and tabs, each with its label, value and states. */
import type { Control, ControlState } from '../../page/control.ts';
import { RowIndex, shareInside, toBox, toRect } from '../../page/rect.ts';
import { spreadWords, type Tick } from '../../page/text.ts';
import type { Segment } from '../layout/segment.ts';
import { findBoxes } from './boxes.ts';
import type { Candidate, ControlScene } from './evidence.ts';
import { Labels, labelText, Texts } from './labels.ts';
import { findTabs } from './tabs.ts';
import { findToggles } from './toggles.ts';

/** A state is claimed above the one, denied below the other, and named as unsure between them. */
const [CLAIMED, DENIED] = [0.6, 0.4];
const TICKS: Partial<Record<Control['role'], [Tick, Tick]>> = {
  checkbox: ['checked', 'unchecked'],
  radio: ['chosen', 'unchosen'],
};

function toControl(candidate: Candidate, label: string): Control {
  const { role, value, placeholder, confidence, likelihoods } = candidate;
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

function tick(label: Segment, { role, states }: Control): void {
  const ticks = TICKS[role];
  if (!ticks) return;
  label.words ??= spreadWords({ ...label, box: toBox(label) });
  if (label.words.length > 0) label.words[0].tick = ticks[states.includes('checked') ? 0 : 1];
}

/** A toggle whose setting cannot be told is left out, and so is a lone square that no text names. */
function labelToggles(toggles: Candidate[], labels: Labels): Control[] {
  return toggles.flatMap((toggle) => {
    const label = labels.ofToggle(toggle, toggle.role === 'switch');
    const control = toControl(toggle, label ? labelText(label) : '');
    if (control.unsure?.includes('checked') || (!label && toggle.role !== 'switch')) return [];
    if (label) tick(label, control);
    return control;
  });
}

export async function findControls(scene: ControlScene): Promise<Control[]> {
  const segments = scene.segments.filter(({ turned }) => !turned);
  const texts = new Texts(segments);
  const tabs = findTabs(scene.maps, segments);
  await scene.pause();
  const toggles = findToggles(scene.maps, texts);
  const claimed = new RowIndex([
    ...tabs,
    ...scene.found.filter(({ kind }) => /chart|diagram/.test(kind)).map(({ box }) => toRect(box)),
  ]);
  const boxes = (await findBoxes(scene, texts)).filter(
    (box) => !claimed.near(box, 0, 0).some((other) => Math.max(shareInside(other, box), shareInside(box, other)) > 0.5),
  );
  const labels = new Labels(texts, [...tabs, ...toggles, ...boxes]);
  const controls = labelToggles(toggles, labels);
  for (const candidate of [...tabs, ...boxes]) {
    const beside = candidate.label === undefined ? labels.ofField(candidate) : undefined;
    const label = candidate.label ?? (beside ? labelText(beside) : '');
    if (label || candidate.value || candidate.placeholder) controls.push(toControl(candidate, label));
  }
  return controls;
}
