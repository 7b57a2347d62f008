/** Finds what is not in the characters. */
import { findCharts } from '../charts/charts.ts';
import { findControls } from '../controls/controls.ts';
import { findDiagrams } from '../diagrams/diagrams.ts';
import type { Element } from '../../page/elements.ts';
import { findStatusIcons } from '../icons/status-icons.ts';
import { findMarks } from '../marks/marks.ts';
import { findStyles } from '../styles/styles.ts';
import type { Finder, ReadScene } from './finder.ts';
import { findQrCodes } from './qr-codes.ts';

/** In order: each may leave alone what an earlier one has claimed. */
const FINDERS: Finder[] = [findQrCodes, findMarks, findStyles, findCharts, findDiagrams, findControls, findStatusIcons];

export async function findAll(
  given: Omit<ReadScene, 'found'>,
): Promise<{ found: Element[]; segments: ReadScene['segments'] }> {
  const scene: ReadScene = { ...given, found: [] };
  for (const finder of FINDERS) {
    await scene.pause();
    scene.found = scene.found.concat(await finder(scene));
  }
  return scene;
}
