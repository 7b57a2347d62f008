/** Numbers as charts print them: `-1,200`, `$3.5M`, `40%`, `2万`, `250 ms`. */

export interface Amount {
  value: number;
  /** What stands beside the number and is not multiplied out, or empty. */
  unit: string;
  /** The worth of its last digit. */
  step: number;
  /** Its value if its point parts thousands, as in `2.500`. A small comma is read as a point too. */
  grouped?: number;
}

const FACTORS: Record<string, number> = {
  k: 1e3,
  K: 1e3,
  千: 1e3,
  万: 1e4,
  萬: 1e4,
  M: 1e6,
  Mil: 1e6,
  百万: 1e6,
  千万: 1e7,
  亿: 1e8,
  億: 1e8,
  B: 1e9,
  bn: 1e9,
  Bil: 1e9,
  G: 1e9,
  T: 1e12,
};

/** Units that change along one axis, each with its worth in the first of its kind. */
const LADDERS: Record<string, number>[] = [
  { ns: 1, μs: 1e3, us: 1e3, ms: 1e6, s: 1e9, min: 6e10, mins: 6e10, h: 3.6e12, hour: 3.6e12, hours: 3.6e12 },
  { B: 1, kB: 1e3, KB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40 },
  { 'B/s': 1, 'kB/s': 1e3, 'MB/s': 1e6, 'GB/s': 1e9, 'KiB/s': 2 ** 10, 'MiB/s': 2 ** 20, 'GiB/s': 2 ** 30 },
  { 'b/s': 1, 'kb/s': 1e3, 'Mb/s': 1e6, 'Gb/s': 1e9 },
];

const LONGEST = 24;
const AMOUNT = /^(-?)(\p{Sc}?)(-?)(\d[\d,.]*)(?:[eE]([-+]?\d{1,2}))?([\p{L}\p{Sc}%‰°/]{0,6})$/u;
const FACTOR = /^(百万|千万|[千万萬亿億]|(?:[kKMBGT]|Mil|Bil|bn)$|[kK](?=[a-z]+\/))/;
/** These make a date or an ordinal of a number, which names a category. */
const NOT_A_UNIT = /^([年月日号时点周季]|Q|H$|st$|nd$|rd$|th$|[ap]m$)/;

/** Takes a comma for a decimal sign only where it cannot be parting thousands. */
function plainDigits(digits: string): string | undefined {
  if (/^(0|[1-9]\d*)(\.\d+)?$/.test(digits)) return digits;
  if (/^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(digits)) return digits.replaceAll(',', '');
  if (/^[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/.test(digits)) return digits.replaceAll('.', '').replace(',', '.');
  return /^\d+,\d{1,2}$/.test(digits) ? digits.replace(',', '.') : undefined;
}

export function parseAmount(text: string): Amount | undefined {
  if (text.length > LONGEST || /[⁰¹²³⁴-⁹]/.test(text)) return undefined;
  const plain = text.normalize('NFKC').replace(/\s/g, '').replace(/[−–]/g, '-');
  // Accountants put a loss in brackets.
  const match = AMOUNT.exec(plain.replace(/^\((.*)\)$/, '-$1'));
  const digits = match && plainDigits(match[4]);
  if (!digits || NOT_A_UNIT.test(match[6])) return undefined;
  const [, minus, currency, laterMinus, , exponent = '0', suffix] = match;
  // `5B` is five billion, and `5 B` five bytes.
  const sign = text.endsWith(' B') && !currency ? '' : (FACTOR.exec(suffix)?.[0] ?? '');
  const factor = (FACTORS[sign] ?? 1) * 10 ** Number(exponent);
  const value = Number(((minus || laterMinus ? -1 : 1) * Number(digits) * factor).toPrecision(15));
  return {
    value,
    ...(/^[1-9]\d{0,2}\.\d{3}$/.test(match[4]) && { grouped: Math.round(1000 * value) }),
    unit: currency + suffix.slice(sign.length),
    step: factor / 10 ** (digits.split('.')[1]?.length ?? 0),
  };
}

/** Its value in another unit, where it has one of the same kind. Otherwise as it is. */
export function valueIn({ value, unit }: Amount, wanted: string): number {
  const ladder = LADDERS.find((units) => Object.hasOwn(units, unit) && Object.hasOwn(units, wanted));
  return ladder ? (value * ladder[unit]) / ladder[wanted] : value;
}
