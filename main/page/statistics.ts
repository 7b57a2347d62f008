export function sumOf<T>(items: readonly T[], value: (item: T) => number): number {
  let sum = 0;
  for (let index = 0; index < items.length; index++) sum += value(items[index]);
  return sum;
}

/** 0 of an empty list. */
export function shareOf<T>(items: readonly T[], test: (item: T, index: number) => unknown): number {
  return items.filter(test).length / Math.max(1, items.length);
}

/** 0 of an empty list. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return new Float64Array(values).sort()[Math.min(values.length - 1, Math.floor(values.length * share))] ?? 0;
}

/** Of whole numbers, given how often each occurs. 0 if none does. */
export function quantileOfCounts(counts: Int32Array, share: number): number {
  let total = 0;
  for (let value = 0; value < counts.length; value++) total += counts[value];
  let before = Math.min(total - 1, Math.floor(total * share));
  let value = 0;
  while (before >= 0 && (before -= counts[value]) >= 0) value++;
  return value;
}

export const median = (values: ArrayLike<number>): number => quantile(values, 0.5);

export function weightedQuantile<T>(
  items: readonly T[],
  value: (item: T) => number,
  weight: (item: T) => number,
  share = 0.5,
): number {
  let remaining = share * sumOf(items, weight);
  const found = items.toSorted((a, b) => value(a) - value(b)).find((item) => (remaining -= weight(item)) <= 0);
  return found === undefined ? 0 : value(found);
}

/** The first item with the highest score. */
export function bestOf<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let best: T | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const value = score(item);
    if (value > highest) {
      best = item;
      highest = value;
    }
  }
  return best;
}

export function groupBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Cuts a list wherever the test says that an item does not follow on from the one before. */
export function splitWhere<T>(items: readonly T[], breaks: (previous: T, item: T) => boolean): T[][] {
  const parts: T[][] = [];
  items.forEach((item, index) => {
    if (index === 0 || breaks(items[index - 1], item)) parts.push([item]);
    else parts[parts.length - 1].push(item);
  });
  return parts;
}
