/** Compares the numbers and identifiers in a model's answer with the built-in reading, which the model never saw. */
import { distance } from 'fastest-levenshtein';
import { quote } from '../../engines/quote.ts';
import type { Notice } from '../../protocol/notice.ts';

const MOST_NAMED = 20;
const LONGEST_NAMED = 80;
/** Two readings of one token differ in at most one character out of this many. */
const CHARACTERS_PER_SLIP = 5;
const SHORTEST_COMPARABLE = 3;

const TOKEN = /(?:(?<![\w)%])[-+](?=\d))?(?:\d{1,3}(?:,\d{3})+(?!\d)|\w)(?:[\w.:/\\@#=&?+-]*\w)?/g;
const NUMBER = /(?<![\w.])[-+]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?![a-z]*\d)/gi;
const NUMBER_WITH_UNIT = /^([-+]?[\d,]+(?:\.\d+)?)[a-z]{0,3}$/i;
const LOOKS_LIKE_IDENTIFIER = /\d|[a-z][A-Z]|\w_\w|@|\\|\w\w\.[a-z]{2}|\/.*\//;
/** What the model writes around the page's content: list numbers, page references, colours and JSON keys. */
const SCAFFOLDING = new RegExp([
  /^[\s#*>-]*\d{1,2}[.)、](?!\d)/,
  /\b(?:pages?|pp?\.|image|piece|picture)\s*\d+(?:\s*(?:[-–,]|and|to|of)\s*\d+)*/,
  /第\s*\d+(?:\s*[-–、至]\s*\d+)*\s*页/,
  /#[\da-f]{6}\b|"[a-z_]+"\s*:|<br\s*\/?>/,
].map((pattern) => pattern.source).join('|'), 'gim');

interface Claim {
  answer: string;
  /** The built-in reading of the pages that the answer is about. */
  source: string;
}

const folded = (text: string): string => text.normalize('NFKC').replace(/−/g, '-');
const valueOf = (number: string): string => number.replace(/[,+-]/g, '').replace(/^0+(?=\d)|\.0+$|(?<=\.\d*[1-9])0+$/g, '');
const groupsOf = (text: string): string => ` ${(text.match(/\d+/g) ?? []).map(valueOf).join(' ')} `;

function tokensOf(text: string): string[] {
  return [...new Set(text.match(TOKEN))].filter((token) => LOOKS_LIKE_IDENTIFIER.test(token));
}

/** Undoes the escapes of Markdown and JSON. */
function claimedTokens(answer: string): string[] {
  const isJson = /^\s*(?:```json|[[{])/.test(answer);
  const unescaped = isJson ? answer.replace(/\\([\\/"nt])/g, (_, mark: string) => (/[nt]/.test(mark) ? '\n' : mark)) : answer;
  return tokensOf(folded(unescaped).replace(/(?<=[a-z\d])\\_(?=[a-z\d])(?![\w.]*\\[^_])/gi, '_').replace(SCAFFOLDING, ' '));
}

class Evidence {
  readonly tokens: string[];
  readonly #numbers: string[];
  readonly #values: Set<string>;
  readonly #groups: string;
  /** Without spaces, so that a token which the page wraps or spaces out is still found. */
  readonly #squeezed: string;
  /** Where words start and end in it, so that the beginning of a longer token does not pass. */
  readonly #edges = new Set([0]);

  constructor(source: string) {
    const text = folded(source);
    this.#numbers = text.match(NUMBER) ?? [];
    this.#values = new Set(this.#numbers.map(valueOf));
    this.#groups = groupsOf(text);
    this.tokens = [...new Set([...tokensOf(text), ...this.#numbers])];
    const atoms = text.match(/\bv(?=\d)|[a-z\d]+|\S/gi) ?? [];
    this.#squeezed = atoms.join('');
    let length = 0;
    for (const atom of atoms) this.#edges.add(length += atom.length);
  }

  confirms(token: string): boolean {
    const [, number] = NUMBER_WITH_UNIT.exec(token) ?? [];
    if (number) return this.#hasNumber(number) || (!/[-+.,]/.test(token) && this.#standsAlone(token));
    // A date or a range, perhaps written another way.
    const rewritten = /^\d+(?:[-/]\d+)+$/.test(token) && this.#groups.includes(groupsOf(token));
    return rewritten || this.#hasWords(token);
  }

  #hasNumber(number: string): boolean {
    const opposite = { '-': '+', '+': '-' }[number[0]];
    if (!opposite) return this.#values.has(valueOf(number));
    return this.#numbers.some((other) => valueOf(other) === valueOf(number) && other[0] !== opposite);
  }

  /** A part of a version or an address, but not one group of an amount. */
  #standsAlone(token: string): boolean {
    return this.tokens.some((other) => !NUMBER_WITH_UNIT.test(other) && other.split(/[^a-z\d]/i).includes(token));
  }

  #hasWords(token: string): boolean {
    for (let at = this.#squeezed.indexOf(token); at >= 0; at = this.#squeezed.indexOf(token, at + 1)) {
      if (this.#edges.has(at) && this.#edges.has(at + token.length)) return true;
    }
    return false;
  }
}

/** What OCR read where the model seems to have read `token`. A path is also compared with the ends of longer ones. */
function rivalOf(token: string, candidates: string[]): string | undefined {
  if (token.length < SHORTEST_COMPARABLE) return undefined;
  const slips = Math.max(1, Math.floor(token.length / CHARACTERS_PER_SLIP));
  return candidates
    .flatMap((candidate) => [candidate, ...[...candidate.matchAll(/[/\\=]/g)].map(({ index }) => candidate.slice(index + 1))])
    .filter((candidate) => Math.abs(candidate.length - token.length) <= slips)
    .map((candidate) => ({ candidate, apart: distance(candidate, token) }))
    .filter(({ apart }) => apart <= slips)
    .sort((a, b) => a.apart - b.apart)[0]?.candidate;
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
    const unclaimed = evidence.tokens.filter((token) => !claimed.has(token));
    for (const token of claimed) {
      if (!rivals.has(token) && !evidence.confirms(token)) rivals.set(token, rivalOf(token, unclaimed));
    }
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
