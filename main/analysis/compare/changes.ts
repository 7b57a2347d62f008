/** All that differs between two pages, each thing once. */
import { type Box, padded, scaled } from '../../page/box.ts';
import { apart, fromHex } from '../../page/colour.ts';
import type { Panel } from '../../page/design.ts';
import type { Page } from '../../page/elements.ts';
import type { Pixels } from '../../page/pixels.ts';
import { RowIndex, toRect } from '../../page/rect.ts';
import { groupBy, median } from '../../page/statistics.ts';
import { moved } from '../../page/tree.ts';
import type { Change } from '../../protocol/change.ts';
import { Likeness } from '../../reading/likeness.ts';
import { compareLayout, type Thing } from './flow.ts';
import { hasSameOutline, type Restyling, restylingOfLabel, restylingOfPanel } from './looks.ts';
import { Drift, matchLabels, matchPanels } from './matching.ts';
import { type Matched, onlyIn } from './presence.ts';
import { type Label, nameOfPlace, type Pair, screenOf, shifted, shiftOf, type Sides } from './screen.ts';
import { comesWith, compareStates } from './states.ts';
import { compareWording } from './wording.ts';

/** Text that is wider by this share in a picture that is too, was captured at another scale. */
const OTHER_SCALE = 0.08;
/** More elements than this that changed alike are told as one change. */
const MOST_TOLD_SINGLY = 3;
/** In pixels: a shadow or a focus ring reaches this far from its element. */
const HALO = 12;
const MOST_SPOTS_TOLD = 10;
const NEW_BACKGROUND = 6;

export interface Shot {
  page: Page;
  pixels?: Pixels;
}

export interface Comparison {
  changes: Change[];
  /** How many times as large the second picture was captured. Its boxes are then given at the scale of the first. */
  scale: number;
  ofTextAlone?: true;
}

function sidesOf(before: Shot, after: Shot): Sides & { scale: number } {
  const screens = { before: screenOf(before.page), after: screenOf(after.page), grainy: true };
  const scale = after.page.width / before.page.width;
  const ofText =
    Math.abs(scale - 1) > OTHER_SCALE
      ? median(matchLabels(screens).map((pair) => pair.after.box.width / pair.before.box.width))
      : 0;
  if (Math.abs(ofText / scale - 1) < OTHER_SCALE / 2)
    return { ...screens, scale, after: screenOf(moved(after.page, (box) => scaled(box, 1 / scale), 1 / scale)) };
  const grainy = Boolean(before.page.background?.grainy ?? after.page.background?.grainy);
  const likeness = before.pixels && after.pixels && new Likeness(before.pixels, after.pixels, grainy);
  return { ...screens, grainy, likeness, scale: 1 };
}

/** A box that was only measured differently has not moved. */
function thingsOf(sides: Sides, labels: Pair<Label>[], panels: Pair<Panel>[]): Thing[] {
  const ofPanels = new Map(
    panels.map(({ before, after }): [Panel, Thing] => {
      const shift = [{ dx: 0, dy: 0 }, shiftOf({ before, after })].find((one) =>
        [before.box, shifted(after.box, one, -1)].every((box) => hasSameOutline(sides, box, one)),
      );
      const text = nameOfPlace(padded(before.box, -1), sides.before);
      return [
        before,
        {
          text,
          isPanel: true,
          inTable: false,
          before: before.box,
          after: shift ? shifted(before.box, shift) : after.box,
        },
      ];
    }),
  );
  const holderOf = (part: Label | Panel): Thing | undefined => {
    const holder = sides.before.holders.get(part);
    return holder && (ofPanels.get(holder) ?? holderOf(holder));
  };
  for (const [panel, thing] of ofPanels) thing.holder = holderOf(panel);
  const ofLabels = labels.map(({ before, after }): Thing => {
    const stayed = sides.likeness?.isSame(padded(before.box, 1));
    const { text, inTable, box } = before;
    return { text, inTable, isPanel: false, before: box, after: stayed ? box : after.box, holder: holderOf(before) };
  });
  return [...ofPanels.values(), ...ofLabels];
}

/** The text of a button is told with the button. */
function restylings(sides: Sides, { labels, panels }: Matched): Change[] {
  const counterparts = new Map(panels.map((pair) => [pair.before, pair]));
  const texts = groupBy(sides.before.labels, (label) => sides.before.holders.get(label));
  const found = new Map<Pair<Label> | Pair<Panel>, Restyling[]>(
    panels.map((pair) => [pair, restylingOfPanel(sides, pair)]),
  );
  for (const pair of labels) {
    const holder = sides.before.holders.get(pair.before);
    const panel = holder && counterparts.get(holder);
    const grounds = {
      before: panel?.before.fill ?? sides.before.page.background?.colour,
      after: panel?.after.fill ?? sides.after.page.background?.colour,
    };
    const isOnOwnGround = (['before', 'after'] as const).some((side) => {
      const [ground, own] = [grounds[side], pair[side].colours?.background];
      return ground && own && apart(fromHex(ground), fromHex(own)) > NEW_BACKGROUND / 2;
    });
    const own = restylingOfLabel(sides, pair, isOnOwnGround);
    const isButton = panel && texts.get(holder)?.length === 1 && own.every(({ change }) => change === 'colour');
    const owner = isButton && found.get(panel)?.some(({ change }) => change === 'colour') ? panel : pair;
    found.set(owner, [...(found.get(owner) ?? []), ...own]);
  }
  return [...found].flatMap(([{ before, after }, all]) =>
    [...groupBy(all, ({ change }) => change)].map(([change, group]): Change => ({
      change,
      ...('text' in before
        ? { text: before.text }
        : { text: nameOfPlace(padded(before.box, -1), sides.before), element: 'panel' }),
      before: before.box,
      after: after.box,
      differences: group.map(({ property, from, to }) => ({ property, from, to })),
    })),
  );
}

function ofBackground({ before, after, grainy }: Sides): Change[] {
  const [was, is] = [before.page.background, after.page.background];
  if (!was || !is || was.mixed || is.mixed) return [];
  const isOther = apart(fromHex(was.colour), fromHex(is.colour)) >= (grainy ? NEW_BACKGROUND : 2);
  // The commonest colour may be that of a panel that grew.
  const isAFill = [...before.panels, ...after.panels].some(
    ({ fill, box }) =>
      [was.colour, is.colour].includes(fill) && box.width * box.height > (before.page.width * before.page.height) / 3,
  );
  const differences = [{ property: 'background', from: was.colour, to: is.colour }];
  return isOther && !isAFill ? [{ change: 'colour', text: 'page', element: 'area', differences }] : [];
}

/** The cells of one row, and many elements anywhere, that changed in just the same way. */
function gathered(changes: Change[]): Change[] {
  const keyOf = (change: Change): unknown =>
    ['colour', 'resized'].includes(change.change) ? JSON.stringify(change.differences) : change;
  return [...groupBy(changes, keyOf).values()].flatMap((group) => {
    const [first, ...others] = group;
    const isRow = group.every(
      ({ after, differences }) =>
        differences?.[0].property === 'background' &&
        after &&
        first.after &&
        Math.abs(after.y - first.after.y) < after.height,
    );
    return others.length > 0 && (isRow || group.length > MOST_TOLD_SINGLY)
      ? [{ ...first, alike: others.map(({ text }) => text) }]
      : group;
  });
}

/** What no element accounts for, such as another icon. Where the layout has shifted, pixels say nothing. */
async function otherSpots(
  sides: Sides,
  changes: Change[],
  things: Thing[],
  pause: () => Promise<void>,
): Promise<Change[]> {
  const displaced = things.filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after));
  if (!sides.likeness || changes.some(({ before, after }) => !before && !after)) return [];
  const boxesOf = ({ before, after }: Partial<Pair<Box>>): Box[] => [before ?? [], after ?? []].flat();
  const told = [...changes, ...displaced].flatMap(boxesOf);
  const flowing = changes.filter(
    ({ followers, alike, change }) => followers ?? alike ?? ['added', 'removed'].includes(change),
  );
  const floor = flowing.flatMap(boxesOf).reduce((top, { y }) => Math.min(top, y - 2 * HALO), Infinity);
  const bands = changes
    .filter(({ differences }) => differences?.some(({ property }) => property === 'background'))
    .flatMap(boxesOf);
  const index = new RowIndex([...told, ...bands.map((box) => ({ ...box, x: 0, width: Infinity }))].map(toRect));
  const spots = await sides.likeness.spots(
    (cell) => cell.y + cell.height > floor || index.near(toRect(cell), HALO, HALO).length > 0,
    pause,
  );
  return spots.slice(0, MOST_SPOTS_TOLD).map(({ box, from, to, plain }): Change => {
    const named = { text: nameOfPlace(box, sides.before), element: 'area' } as const;
    if (plain)
      return plain === 'before'
        ? { change: 'added', ...named, after: box }
        : { change: 'removed', ...named, before: box };
    return { change: 'colour', ...named, before: box, after: box, differences: [{ property: 'pixels', from, to }] };
  });
}

export async function comparePages(before: Shot, after: Shot, pause: () => Promise<void>): Promise<Comparison> {
  const sides = sidesOf(before, after);
  const same = matchLabels(sides);
  const drift = new Drift(same);
  await pause();
  const wording = compareWording(sides, same, drift);
  await pause();
  const labels = [...same, ...wording.misread];
  const kept = [...labels, ...wording.reworded];
  const matched = { labels: kept, drift, panels: matchPanels(sides, kept, drift) };
  await pause();
  const states = compareStates(sides, drift);
  const isOwn = (change: Change): boolean => !states.some((state) => comesWith(state, change));
  const looks = restylings(sides, { ...matched, labels }).filter(isOwn);
  const presence = (['before', 'after'] as const)
    .flatMap((side) => onlyIn(side, sides, wording.lone[side], matched))
    .filter(isOwn);
  await pause();
  const ofType = looks.filter(({ change, element }) => change === 'resized' && !element);
  const things = thingsOf(sides, labels, matched.panels);
  const retyped = new Set(ofType.map((change) => change.before));
  const causes = [...wording.changes, ...presence.filter(({ change }) => change !== 'colour'), ...ofType];
  const layout = compareLayout(
    things.filter((thing) => !retyped.has(thing.before)),
    causes,
  ).filter(isOwn);
  const ofElements = [...ofBackground(sides), ...wording.changes, ...presence, ...states, ...looks, ...layout];
  const changes = gathered([...ofElements, ...(await otherSpots(sides, ofElements, things, pause))]);
  const topOf = (change: Change): number => (change.after ?? change.before)?.y ?? 0;
  return { changes: changes.sort((a, b) => topOf(a) - topOf(b)), scale: sides.scale };
}
