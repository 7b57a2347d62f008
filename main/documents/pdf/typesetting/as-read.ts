/** From the lines of a layer as a program drew them to the lines as a person reads them. */
import type { Box } from '../../../page/box.ts';
import type { LayerLine, SpeltLine } from '../text-lines.ts';
import { mayHaveLooseAccents, withJoinedAccents } from './accents.ts';
import { withColumns } from './columns.ts';
import { Crossings } from './crossings.ts';
import { mayBeOverprinted, withoutOverprints } from './overprints.ts';
import { hasRightToLeft, withReadingOrder } from './right-to-left.ts';
import { hasInnerSoftHyphen, withoutSoftHyphens } from './soft-hyphens.ts';

interface AsRead {
  lines: LayerLine[];
  /** Without those that strike text out. */
  rules: Box[];
}

/** `spell` gives the same lines with their characters. That is slow, and most pages do without. */
export function asRead(lines: LayerLine[], spell: () => SpeltLine[], rules: Box[]): AsRead {
  const crossings = new Crossings(rules);
  const isOverprinted = mayBeOverprinted(lines);
  const needsCharacters =
    isOverprinted ||
    mayHaveLooseAccents(lines) ||
    lines.some(
      (line) =>
        hasInnerSoftHyphen(line) || hasRightToLeft(line) || (rules.length > 0 && crossings.through(line).length > 0),
    );
  if (!needsCharacters) return { lines: withColumns(lines), rules };
  const spelt = spell()
    .filter(({ characters }) => characters.length > 0)
    .map(withoutSoftHyphens);
  const once = isOverprinted ? withoutOverprints(spelt) : spelt;
  const crossed = crossings.withWords(withReadingOrder(withJoinedAccents(once)));
  return { lines: withColumns(crossed.lines), rules: rules.filter((rule) => !crossed.strikes.has(rule)) };
}
