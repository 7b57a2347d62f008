/** Tells what was moved or resized from what only made room for something else, as all below a new row does. */
import { areaOf, type Box } from '../../page/box.ts';
import { holds } from '../../page/nesting.ts';
import { bestOf, groupBy } from '../../page/statistics.ts';
import type { Change, Difference } from '../../protocol/change.ts';
import type { Shift } from '../../reading/likeness.ts';
import type { Pair } from './screen.ts';

/** A label or a panel that both pictures have. */
export interface Thing extends Pair<Box> {
  text: string;
  isPanel: boolean;
  inTable: boolean;
  holder?: Thing;
}

/** Something that came, went or changed its size, and the change that is told of for it. */
interface Push extends Partial<Pair<Box>> {
  cause: Change;
}

const AXES = [
  { shift: 'dx', start: 'x', length: 'width', across: 'y', breadth: 'height' },
  { shift: 'dy', start: 'y', length: 'height', across: 'x', breadth: 'width' },
] as const;
type Axis = (typeof AXES)[number];

/** In pixels: layout rounds positions and sizes by this much. */
const ROUNDING = 1;
/** In pixels: the margins that may come and go with an element. */
const MARGINS = 64;
/** Each is looked at against every thing, and past this many the page is simply another. */
const MOST_PUSHES = 100;

const isSlight = (pixels: number): boolean => Math.abs(pixels) <= ROUNDING;
const travelOf = ({ before, after }: Thing, { start }: Axis): number => after[start] - before[start];
const growthOf = ({ before, after }: Partial<Pair<Box>>, { length }: Axis): number =>
  (after?.[length] ?? 0) - (before?.[length] ?? 0);
const isResized = (thing: Thing): boolean => thing.isPanel && AXES.some((axis) => !isSlight(growthOf(thing, axis)));
const placeOf = (push: Push): keyof Pair<Box> => (push.after ? 'after' : 'before');
const liesIn = (push: Push, thing: Thing): boolean => holds(thing[placeOf(push)], push[placeOf(push)] as Box);

function follow(cause: Change): void {
  cause.followers = (cause.followers ?? 0) + 1;
}

/** Whether a push can have opened this much room. Text takes more room than its ink, and may be centred. */
function accountsFor(push: Push, room: number, axis: Axis): boolean {
  const growth = growthOf(push, axis);
  const [made, needed] = [Math.abs(room), Math.abs(growth)];
  if (room * growth <= 0) return false;
  return push.before && push.after
    ? made <= 2 * needed + 4 && made >= needed / 2 - 2
    : made >= needed / 2 && made <= 3 * needed + MARGINS;
}

/** The things that went along with the push's neighbours on an axis. */
function pushedBy(push: Push, things: Thing[], axis: Axis): Thing[] {
  const { start, length, across, breadth } = axis;
  const side = placeOf(push);
  const box = push[side] as Box;
  const isInLane = ({ [side]: other }: Thing): boolean =>
    other[across] < box[across] + box[breadth] && box[across] < other[across] + other[breadth];
  const candidates = axis.shift === 'dx' ? things.filter(isInLane) : things;
  const ahead = candidates.filter((thing) => thing[side][start] >= box[start] + box[length] / 2);
  const behind = candidates.filter((thing) => thing[side][start] + thing[side][length] <= box[start] + box[length] / 2);
  const nearest = (among: Thing[], sign: number): Thing | undefined =>
    bestOf(among, (thing) => -sign * thing[side][start] - (isInLane(thing) ? 0 : 4 * MARGINS));
  const [forward, backward] = [nearest(ahead, 1), nearest(behind, -1)].map((thing) =>
    thing ? travelOf(thing, axis) : 0,
  );
  if (!accountsFor(push, forward - backward, axis)) return [];
  const going = (among: Thing[], travel: number): Thing[] =>
    isSlight(travel) ? [] : among.filter((thing) => isSlight(travelOf(thing, axis) - travel));
  return [...going(ahead, forward), ...(backward * growthOf(push, axis) < 0 ? going(behind, backward) : [])];
}

/** Within its holder. */
function ownShiftOf(thing: Thing): Shift {
  const [dx, dy] = AXES.map((axis) => {
    const travel = travelOf(thing, axis);
    return isSlight(travel) ? 0 : travel - (thing.holder ? travelOf(thing.holder, axis) : 0);
  }).map((pixels) => (isSlight(pixels) ? 0 : pixels));
  return { dx, dy };
}

function toResizing(thing: Thing): Change {
  const { text, before, after } = thing;
  const differences = AXES.filter((axis) => !isSlight(growthOf(thing, axis))).map(({ length }): Difference => ({
    property: length,
    from: before[length],
    to: after[length],
  }));
  return { change: 'resized', text, element: 'panel', before, after, differences };
}

function toMove([{ text, isPanel, before, after }, ...others]: Thing[], { dx, dy }: Shift): Change {
  const alike = others.length > 0 ? others.map((other) => other.text) : undefined;
  return { change: 'moved', text, element: isPanel ? 'panel' : undefined, before, after, dx, dy, alike };
}

/** A panel is higher by just as much as some of what it holds went down, while the rest stayed: a margin grew. */
function movedWithin(panel: Thing, contents: Thing[]): Thing[] {
  const [wider, higher] = AXES.map((axis) => growthOf(panel, axis));
  const gone = contents.filter((thing) => isSlight(ownShiftOf(thing).dy - higher));
  const stayed = contents.filter((thing) => ownShiftOf(thing).dy === 0);
  return isSlight(wider) && stayed.length > 0 && gone.length + stayed.length === contents.length ? gone : [];
}

/** The innermost first, so that a panel that grew round something is put down to that. Adds to the pushes. */
function resizings(things: Thing[], pushes: Push[]): Change[] {
  const contents = groupBy(things, ({ holder }) => holder);
  const resized = things.filter(isResized).sort((a, b) => areaOf(a.after) - areaOf(b.after));
  const changes: Change[] = [];
  const stretched: Thing[] = [];
  const causeIn = (panel: Thing): Change | undefined => {
    const inside = pushes.filter((push) => liesIn(push, panel));
    const causes = AXES.filter((axis) => !isSlight(growthOf(panel, axis))).map((axis) =>
      inside.find((push) =>
        inside.length > 1
          ? growthOf(push, axis) * growthOf(panel, axis) > 0
          : accountsFor(push, growthOf(panel, axis), axis),
      ),
    );
    return causes.every(Boolean) ? causes[0]?.cause : undefined;
  };
  for (const panel of resized) {
    const known = causeIn(panel);
    const gone = known ? [] : movedWithin(panel, contents.get(panel) ?? []);
    const cause = known ?? (gone.length > 0 ? toMove(gone, ownShiftOf(gone[0])) : undefined);
    if (cause && !known) changes.push(cause);
    if (cause) follow(cause);
    // Neighbours in a row stretch together, and the one with the cause may be yet to come.
    const hasTwin = resized.some(
      (other) => other !== panel && other.after.y === panel.after.y && other.after.height === panel.after.height,
    );
    if (!cause && hasTwin) stretched.push(panel);
    else pushes.push({ ...panel, cause: cause ?? changes[changes.push(toResizing(panel)) - 1] });
  }
  for (const panel of stretched) {
    const leader = pushes.find((push) => push.after?.y === panel.after.y && push.after.height === panel.after.height);
    const isLed = leader && leader.cause.before !== leader.before && isSlight(growthOf(panel, AXES[0]));
    if (isLed) follow(leader.cause);
    else changes.push(toResizing(panel));
    pushes.push({ ...panel, cause: isLed ? leader.cause : changes[changes.length - 1] });
  }
  return changes;
}

/** `causes` are the changes of text and of what there is. They get their `followers`. */
export function compareLayout(things: Thing[], causes: Change[]): Change[] {
  const pushes = causes
    .slice(0, MOST_PUSHES)
    .map((cause): Push => ({ before: cause.before, after: cause.after, cause }));
  const changes = resizings(things, pushes);
  const explained = AXES.map(
    (axis) => new Map(pushes.flatMap((push) => pushedBy(push, things, axis).map((thing) => [thing, push.cause]))),
  );
  const cells = things.filter(({ inTable }) => inTable);
  // The columns of a table are as wide as their text.
  const inTable = pushes.find((push) => {
    const box = push[placeOf(push)] as Box;
    return cells.some(
      ({ after }) =>
        Math.abs(after.y - box.y) < MARGINS && after.x < box.x + box.width && box.x < after.x + after.width,
    );
  });
  const moves = things.flatMap((thing) => {
    const shift = ownShiftOf(thing);
    if ((shift.dx === 0 && shift.dy === 0) || isResized(thing)) return [];
    const reflow =
      thing.holder && isResized(thing.holder) ? pushes.find(({ after }) => after === thing.holder?.after) : undefined;
    const [across, down] = explained.map((pushed) => pushed.get(thing) ?? reflow?.cause);
    const sideways = across ?? (thing.inTable ? inTable?.cause : undefined);
    const left = { dx: sideways ? 0 : shift.dx, dy: down ? 0 : shift.dy };
    if (left.dx !== 0 || left.dy !== 0) return [{ thing, shift: left }];
    const cause = (shift.dy === 0 ? sideways : down) as Change;
    // The label of a button that grew is part of that button.
    if (cause.text !== thing.text) follow(cause);
    return [];
  });
  const groups: (typeof moves)[] = [];
  for (const move of moves.sort((a, b) => a.thing.after.y - b.thing.after.y)) {
    const group = groups.find(
      ([{ shift }]) => isSlight(shift.dx - move.shift.dx) && isSlight(shift.dy - move.shift.dy),
    );
    if (group) group.push(move);
    else groups.push([move]);
  }
  return [
    ...changes,
    ...groups.map((group) =>
      toMove(
        group.map(({ thing }) => thing),
        group[0].shift,
      ),
    ),
  ];
}
