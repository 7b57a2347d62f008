/** The number of a list's item, in the formats that Word names. */
const ROMAN = Object.entries({
  M: 1000,
  CM: 900,
  D: 500,
  CD: 400,
  C: 100,
  XC: 90,
  L: 50,
  XL: 40,
  X: 10,
  IX: 9,
  V: 5,
  IV: 4,
  I: 1,
});
/** No list is longer, and the letters and signs for a larger number would have no end. */
const HIGHEST = 9999;

function roman(value: number): string {
  const [sign, worth] = ROMAN.find(([, each]) => each <= value) ?? ['', 0];
  return sign && sign + roman(value - worth);
}

/** After z comes aa, then bb. */
const letters = (value: number): string => String.fromCharCode(65 + ((value - 1) % 26)).repeat(Math.ceil(value / 26));

function chinese(value: number, digits: string, units: string): string {
  const places = [...String(value)].map((digit, index, all) =>
    digit === '0' ? digits[0] : digits[Number(digit)] + (units[all.length - index - 2] ?? ''),
  );
  return places.join('').replace(/零+/g, '零').replace(/零$/, '').replace(/^一十/, '十');
}

const counting = (value: number): string => chinese(value, '零一二三四五六七八九', '十百千');
const oneOf =
  (signs: string) =>
  (value: number): string =>
    signs[value - 1] ?? String(value);

const FORMATS = new Map<string, (value: number) => string>([
  ['none', () => ''],
  ['decimalZero', (value) => String(value).padStart(2, '0')],
  ['upperLetter', letters],
  ['lowerLetter', (value) => letters(value).toLowerCase()],
  ['upperRoman', roman],
  ['lowerRoman', (value) => roman(value).toLowerCase()],
  ['chineseCounting', counting],
  ['chineseCountingThousand', counting],
  ['japaneseCounting', counting],
  ['taiwaneseCountingThousand', counting],
  ['chineseLegalSimplified', (value) => chinese(value, '零壹贰叁肆伍陆柒捌玖', '拾佰仟')],
  ['ideographTraditional', oneOf('甲乙丙丁戊己庚辛壬癸')],
  ['decimalEnclosedCircle', oneOf('①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳')],
  ['decimalEnclosedCircleChinese', oneOf('①②③④⑤⑥⑦⑧⑨⑩')],
]);

export function numeral(value: number, format: string): string {
  const write = value >= 1 && value <= HIGHEST ? FORMATS.get(format) : undefined;
  return write ? write(value) : String(value);
}
