/** Finds what is not in the characters. */
import { timed } from '../stages.ts';
import type { Element } from '../../page/elements.ts';
import { findCharts } from '../charts/charts.ts';
import { findControls } from '../controls/controls.ts';
import { findDiagrams } from '../diagrams/diagrams.ts';
import { findStatusIcons } from '../icons/status-icons.ts';
import { findMarks } from '../marks/marks.ts';
import { findStyles } from '../styles/styles.ts';
import type { Finder, ReadScene } from './finder.ts';
import { findQrCodes } from './qr-codes.ts';
import { findSeals } from './seals.ts';

/** In order: each may leave alone what an earlier one has claimed. */
const FINDERS: Record<string, Finder> = {
  findQrCodes,
  findMarks,
  findStyles,
  findCharts,
  findDiagrams,
  findSeals,
  findControls,
  findStatusIcons,
};

export async function findAll(
  given: Omit<ReadScene, 'found'>,
): Promise<{ found: Element[]; segments: ReadScene['segments'] }> {
  const scene: ReadScene = { ...given, found: [] };
  for (const [name, finder] of Object.entries(FINDERS)) {
    await scene.pause();
    const found = await timed(name, () => finder(scene));
    scene.found = scene.found.concat(found);
  }
  return scene;
}
