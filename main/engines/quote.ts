const LONGEST_QUOTE = 160;
/** Local servers take stand-ins such as "none" for a key, and those are ordinary words too. */
const SHORTEST_SECRET = 8;

/** Services repeat a key in their complaints about it. */
export function withoutKey(text: string, key: string | undefined): string {
  return key && key.length >= SHORTEST_SECRET ? text.replaceAll(key, '[key]') : text;
}

/** Someone else's words, short and marked as theirs, for a message that stands outside the fence. */
export function quote(text: string, longest: number = LONGEST_QUOTE): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return JSON.stringify(line.length > longest ? `${line.slice(0, longest)}…` : line);
}
