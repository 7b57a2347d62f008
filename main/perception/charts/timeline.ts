/** Names the places between the labels of an axis: times, dates and numbers are counted on from their neighbours. */
import { median, shareOf } from '../../page/statistics.ts';
import { parseAmount } from './amounts.ts';
import type { Category } from './categories.ts';

/** A kind of label that lies on a line. `write` is given a label to take its form from. */
interface Notation {
  read(text: string): number | undefined;
  write(value: number, like: string, perPixel: number): string;
  /** After this much it starts again. */
  period?: number;
}

const DAY = 86_400;
const CLOCK = /^(\d{1,2}):(\d\d)(?::(\d\d))?$/;
const DATE = /^(?:(\d{4})[-/])?(\d{1,2})([-/])(\d{1,2})$/;
/** For dates that name none. Not a leap year. */
const ANY_YEAR = 2001;

const NOTATIONS: Notation[] = [
  {
    read(text) {
      const match = CLOCK.exec(text);
      return match ? 3600 * Number(match[1]) + 60 * Number(match[2]) + Number(match[3] ?? 0) : undefined;
    },
    write(seconds, like) {
      const [step, end] = CLOCK.exec(like)?.[3] ? [1, 19] : [60, 16];
      return new Date(1000 * step * Math.round(seconds / step)).toISOString().slice(11, end);
    },
    period: DAY,
  },
  {
    read(text) {
      const match = DATE.exec(text);
      return match && Number(match[2]) <= 12
        ? Date.UTC(Number(match[1] ?? ANY_YEAR), Number(match[2]) - 1, Number(match[4])) / 1000 / DAY
        : undefined;
    },
    write(days, like) {
      const [, year, , joint] = DATE.exec(like) ?? [];
      return new Date(1000 * DAY * Math.round(days))
        .toISOString()
        .slice(year ? 0 : 5, 10)
        .replaceAll('-', joint);
    },
    period: 365,
  },
  {
    read: (text) => parseAmount(text)?.value,
    write: (value, _, perPixel) =>
      `${Number(value.toFixed(Math.min(20, Math.max(0, -Math.ceil(Math.log10(3 * perPixel))))))}`,
  },
];

export const isClock = (text: string): boolean => CLOCK.test(text);

/** Undefined unless most neighbours agree on the pace, so that a misread label does not set it. */
function counterFor(notation: Notation, categories: Category[]): ((x: number) => string) | undefined {
  const read = categories
    .map((category) => ({ ...category, value: notation.read(category.text) ?? NaN }))
    .filter(({ value }) => !Number.isNaN(value));
  if (read.length < Math.max(2, 0.6 * categories.length)) return undefined;
  const paces = read.slice(1).map(({ value, at }, index) => {
    const gain = value - read[index].value;
    return (gain < 0 ? gain + (notation.period ?? 0) : gain) / (at - read[index].at);
  });
  const pace = median(paces);
  const isSteady = (one: number | undefined): boolean => one !== undefined && Math.abs(one - pace) < 0.06 * pace;
  if (shareOf(paces, isSteady) < 0.6) return undefined;
  const sure = read.filter((_, index) => isSteady(paces[index]) || isSteady(paces[index - 1]));
  return (x) => {
    const from = sure.findLast(({ at }) => at <= x) ?? sure[0];
    return notation.write(from.value + pace * (x - from.at), from.text, pace);
  };
}

export interface Timeline {
  /** The labels lie on a line, so every place has a name. */
  continuous: boolean;
  nameAt(x: number): string;
}

export function timelineOf(categories: Category[], size: number): Timeline {
  const count = NOTATIONS.map((notation) => counterFor(notation, categories)).find(Boolean);
  if (count) return { continuous: true, nameAt: count };
  const nameAt = (x: number): string => {
    const near = categories.find(({ at }) => Math.abs(at - x) < size);
    if (near) return near.text;
    const [before, after] = [categories.findLast(({ at }) => at < x), categories.find(({ at }) => at > x)];
    if (before && after) return `between ${before.text} and ${after.text}`;
    return before ? `after ${before.text}` : after ? `before ${after.text}` : '';
  };
  return { continuous: false, nameAt };
}
