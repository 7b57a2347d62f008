/** One pattern that matches what any of these does, so that a long list can be written a line at a time. */
export function anyOf(patterns: RegExp[], flags: string = ''): RegExp {
  return new RegExp(patterns.map((pattern) => `(?:${pattern.source})`).join('|'), flags);
}
