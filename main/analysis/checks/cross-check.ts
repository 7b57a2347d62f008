/** Compares the numbers and identifiers in a model's answer with the built-in reading, which the model never saw. */
import { distance } from 'fastest-levenshtein';
import { quote } from '../../engines/quote.ts';
import type { Notice } from '../../page/notice.ts';
import { plainForms } from '../../protocol/plain-forms.ts';

const MOST_NAMED = 20;
const LONGEST_NAMED = 80;
/** Two readings of one token differ in at most one character out of this many. */
const CHARACTERS_PER_SLIP = 5;
const SHORTEST_COMPARABLE = 3;
/** A search reads the whole source. A token past these limits is looked up as it stands, or else called unverified. */
const MOST_SEARCHES = 200;
const LONGEST_SEARCHED = 400;

const TOKEN = /(?:(?<![\w)%])[-+](?=\d))?(?:\d{1,3}(?:,\d{3})+(?!\d)|\w)(?:[\w.:/\\@#=&?+-]*\w)?/g;
const NUMBER = /(?<![\w.])[-+]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?![a-z]*\d)/gi;
const NUMBER_WITH_UNIT = /^([-+]?[\d,]+(?:\.\d+)?)[a-z]{0,3}$/i;
const LOOKS_LIKE_IDENTIFIER = /\d|[a-z][A-Z]|\w_\w|@|\\|\w\w\.[a-z]{2}|\/.*\//;
/** What the model writes around the page's content: list numbers, page references, colours and JSON keys. */
const SCAFFOLDING = new RegExp(
  [
    /^[ \t#*>-]*\d{1,2}[.)、](?!\d)/,
    /\b(?:pages?|pp?\.|image|piece|picture)\s*\d+(?:\s*(?:[-–,]|and|to|of)\s*\d+)*/,
    /第\s*\d+(?:\s*[-–、至]\s*\d+)*\s*页/,
    /#[\da-f]{6}\b|"[a-z_]+"\s*:|<br\s*\/?>/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'gim',
);

interface Claim {
  answer: string;
  /** The built-in reading of the pages that the answer is about. */
  source: string;
}

const folded = (text: string): string => plainForms(text).replace(/−/g, '-');

/** Without sign, commas, and zeros that change nothing. */
function valueOf(number: string): string {
  const [whole, fraction = ''] = number
    .replace(/[,+-]/g, '')
    .replace(/^0+(?=\d)/, '')
    .split('.');
  const digits = fraction.replace(/(?<!0)0+$/, '');
  return digits ? `${whole}.${digits}` : whole;
}

const groupsOf = (text: string): string => ` ${(text.match(/\d+/g) ?? []).map(valueOf).join(' ')} `;

function tokensOf(text: string): string[] {
  return [...new Set(text.match(TOKEN))].filter((token) => LOOKS_LIKE_IDENTIFIER.test(token));
}

/** Undoes the escapes of Markdown and JSON. */
function claimedTokens(answer: string): string[] {
  const isJson = /^\s*(?:```json|[[{])/.test(answer);
  const unescaped = isJson
    ? answer.replace(/\\([\\/"nt])/g, (_, mark: string) => (/[nt]/.test(mark) ? '\n' : mark))
    : answer;
  return tokensOf(
    folded(unescaped)
      .replace(/(?<=[a-z\d])\\_(?=[a-z\d])(?![\w.]*\\[^_])/gi, '_')
      .replace(SCAFFOLDING, ' '),
  );
}

class Evidence {
  readonly tokens: Set<string>;
  /** For each value, how it starts where it stands: with a sign or a digit. */
  readonly #values = new Map<string, Set<string>>();
  /** The parts of versions and addresses, but not the groups of an amount. */
  readonly #parts: Set<string>;
  readonly #groups: string;
  /** Without spaces, so that a token which the page wraps or spaces out is still found. */
  readonly #squeezed: string;
  /** Where words start and end in it, so that the beginning of a longer token does not pass. */
  readonly #edges: Uint8Array;
  #searches = 0;

  constructor(source: string) {
    const text = folded(source);
    const numbers = new Set(text.match(NUMBER));
    for (const number of numbers)
      this.#values.set(valueOf(number), (this.#values.get(valueOf(number)) ?? new Set<string>()).add(number[0]));
    this.#groups = groupsOf(text);
    this.tokens = new Set([...tokensOf(text), ...numbers]);
    this.#parts = new Set(
      [...this.tokens].filter((token) => !NUMBER_WITH_UNIT.test(token)).flatMap((token) => token.split(/[^a-z\d]/i)),
    );
    const atoms = text.match(/\bv(?=\d)|[a-z\d]+|\S/gi) ?? [];
    this.#squeezed = atoms.join('');
    this.#edges = new Uint8Array(this.#squeezed.length + 1).fill(1, 0, 1);
    let length = 0;
    for (const atom of atoms) this.#edges[(length += atom.length)] = 1;
  }

  confirms(token: string): boolean {
    const [, number] = NUMBER_WITH_UNIT.exec(token) ?? [];
    if (number) return this.#hasNumber(number) || (!/[-+.,]/.test(token) && this.#parts.has(token));
    if (this.tokens.has(token)) return true;
    if (token.length > LONGEST_SEARCHED || ++this.#searches > MOST_SEARCHES) return false;
    // A date or a range, perhaps written another way.
    const rewritten = /^\d+(?:[-/]\d+)+$/.test(token) && this.#groups.includes(groupsOf(token));
    return rewritten || this.#hasWords(token);
  }

  #hasNumber(number: string): boolean {
    const opposite = { '-': '+', '+': '-' }[number[0]];
    return [...(this.#values.get(valueOf(number)) ?? [])].some((start) => start !== opposite);
  }

  #hasWords(token: string): boolean {
    for (let at = this.#squeezed.indexOf(token); at >= 0; at = this.#squeezed.indexOf(token, at + 1)) {
      if (this.#edges[at] && this.#edges[at + token.length]) return true;
    }
    return false;
  }
}

/** A path is also compared with the ends of longer ones. */
function withEndings(token: string): string[] {
  const end = token.slice(-LONGEST_SEARCHED);
  return [token, ...[...end.matchAll(/[/\\=]/g)].map(({ index }) => end.slice(index + 1))];
}

/** What OCR read where the model seems to have read `token`. */
function rivalOf(token: string, candidates: string[]): string | undefined {
  if (token.length < SHORTEST_COMPARABLE || token.length > LONGEST_SEARCHED) return undefined;
  let [rival, mostSlips] = [
    undefined as string | undefined,
    Math.max(1, Math.floor(token.length / CHARACTERS_PER_SLIP)),
  ];
  for (const candidate of candidates) {
    const slips = Math.abs(candidate.length - token.length) <= mostSlips ? distance(candidate, token) : Infinity;
    if (slips <= mostSlips) [rival, mostSlips] = [candidate, slips - 1];
  }
  return rival;
}

function listed(names: string[]): string {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return names.slice(0, MOST_NAMED).join(', ') + more;
}

export function crossCheck(claims: Claim[]): Notice[] {
  const rivals = new Map<string, string | undefined>();
  for (const { answer, source } of claims) {
    const evidence = new Evidence(source);
    const claimed = new Set(claimedTokens(answer));
    const unclaimed = [...new Set([...evidence.tokens].filter((token) => !claimed.has(token)).flatMap(withEndings))];
    const unconfirmed = [...claimed].filter((token) => !rivals.has(token) && !evidence.confirms(token));
    for (const [index, token] of unconfirmed.entries())
      rivals.set(token, index < MOST_SEARCHES ? rivalOf(token, unclaimed) : undefined);
  }
  const name = (token: string): string => quote(token, LONGEST_NAMED);
  const contradicted = [...rivals].flatMap(([token, rival]) => (rival ? `${name(token)} (OCR: ${name(rival)})` : []));
  const unverified = [...rivals].flatMap(([token, rival]) => (rival ? [] : name(token)));
  const notices: (Notice | false)[] = [
    contradicted.length > 0 && {
      code: 'contradicted',
      message: `OCR contradicts the model on ${listed(contradicted)}.`,
      fix: 'Either may be wrong: verify these before you act on them.',
    },
    unverified.length > 0 && {
      code: 'unverified',
      message: `OCR cannot find ${listed(unverified)} in the source.`,
      fix: 'The model may have inferred or invented these: verify them before you act on them.',
    },
  ];
  return notices.filter((notice) => notice !== false);
}
