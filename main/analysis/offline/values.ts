/** Finds the values in a line that an agent would copy: addresses, dates, amounts, identifiers and numbers. */
import { anyOf } from '../patterns.ts';
import { piecesOf } from './line-pieces.ts';

export type ValueKind = 'url' | 'email' | 'date' | 'path' | 'amount' | 'identifier' | 'number';

export interface Value {
  kind: ValueKind;
  text: string;
  /** The words before it, where they name it. */
  label?: string;
  /** Otherwise the value among its neighbours, for a figure that says nothing alone. */
  context?: string;
}

const MONTH =
  '(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t(?:ember)?)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\\b\\.?';
const TIME =
  '(?:[01]?\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:[.,]\\d+)?)?(?: ?[AaPp][Mm]\\b)?(?:Z\\b|[+-]\\d\\d:?\\d\\d| (?:UTC|GMT))?';
const ZH_COUNT = '(?:\\d{1,4}|[〇○零一二三四五六七八九十]{1,4})';
const ZH_TIME = `(?:[上下中]午|晚上|凌晨)? ?(?:${TIME}|\\d{1,2} ?[时点時點](?: ?\\d{1,2} ?分)?(?: ?\\d{1,2} ?秒)?)`;
const FIGURE = '(?:\\d{1,3}(?:[,，.]\\d{3})+|\\d+)(?:[.,]\\d+)?';
const CURRENCY = '(?:USD|EUR|GBP|CNY|RMB|JPY|HKD|TWD|CHF|CAD|AUD|INR)';
const UNIT =
  '(?:[%‰]|°[CF]?|℃|(?:[nµμm]?s|sec|min|h|[KMGT]i?B|kB|[KMG]b?ps|[kMG]?Hz|px|[kcm]?m|[km]?g|k?W|V|[kKMx]|bytes|seconds|minutes|hours|days)\\b(?:/s)?|[万亿]?(?:毫秒|秒|分钟|小时|天|个月|公斤|公里|[个件次人台条笔倍岁])|[万亿])';
const EXTENSION =
  '(?:[cm]?[jt]sx?|py[ic]?|rb|go|rs|java|kts?|swift|cs(?:proj)?|[ch](?:pp)?|cc|php|lua|exs?|dart|scala|vue|sh|ps1|bat|sql|html?|s?css|json[lc]?|ya?ml|toml|xml|ini|conf(?:ig)?|cfg|env|lock|log|md|txt|csv|pdf|docx?|xlsx?|pptx?|png|jpe?g|gif|svg|zip|gz|tar|jar|dll|exe|so|ipynb|properties|gradle|proto|tf)';
const PLACE = '(?::\\d+(?::\\d+)?|\\(\\d+(?:, ?\\d+)?\\))?';
const NAME = '[\\w.@+~$%-]';

const from = (source: string): RegExp => new RegExp(source);

/** Earlier kinds take their text first, so that a date is not also three numbers. */
const FINDERS: [ValueKind, RegExp][] = [
  [
    'url',
    anyOf(
      [
        /\b(?:[a-z][a-z\d+:]{1,15}:\/\/|www\.)[!#-&(-;=?-_a-z~]*[\w/=#-]/,
        /\bgit@[\w.-]+:[\w./-]*\w/,
        /\blocalhost:\d+(?:\/[\w/.-]*\w)?/,
        /(?<![\w@/.-])(?:[a-z\d-]+\.)+(?:com|org|net|io|dev|cn)\/[\w/.?=&%#-]*[\w/]/,
      ],
      'g',
    ),
  ],
  ['email', /(?<![\w.+-])[\w.+-]+@(?:[a-z\d-]+\.)+[a-z]{2,}\b/gi],
  [
    'path',
    anyOf(
      [
        // A folder's name may hold spaces and Chinese, where a further separator shows that the path goes on.
        from(
          `(?:\\b[A-Za-z]:|\\\\\\\\[\\w.-]+|%\\w+%|\\bHK[A-Z_]+)\\\\(?:[^\\\\\\s:*?"<>|，。]+(?: [^\\\\\\s:*?"<>|，。]+){0,2}\\\\)*(?:[^\\\\\\s:*?"'<>|，。]+\\.${EXTENSION}\\b|${NAME}*\\w)?${PLACE}`,
        ),
        from(
          `(?<![\\w/<)\\]一-鿿])(?:~|\\.{1,2})?/(?=[A-Za-z_.@一-鿿])(?:(?:${NAME}|[一-鿿])+/)*(?:[\\w一-鿿.-]+\\.${EXTENSION}\\b(?![.\\w]*\\w)|${NAME}*\\w/?)(?:\\?[\\w=&%.-]*\\w)?${PLACE}`,
        ),
        from(`(?<!${NAME}|/)(?:${NAME}+[/\\\\])*${NAME}*[\\w-]\\.${EXTENSION}\\b(?![.(]?[A-Za-z])${PLACE}`),
        /(?<![\w./])(?:\.(?:env|git\w+|\w+rc|\w+ignore)(?:\.\w+)*|(?:Docker|Make)file|[A-Za-z_][\w.-]+(?:\/[\w.@-]*\w){2,})\b/,
      ],
      'g',
    ),
  ],
  [
    'date',
    anyOf(
      [
        from(
          `(?<![\\w./-])(?:19|20)\\d\\d(?:-[01]?\\d-|/[01]?\\d/|\\.[01]?\\d\\.)[0-3]?\\d(?:[T ]${TIME}|(?![\\w-]|\\.\\d))`,
        ),
        from(`(?<![\\w./-])[0-3]?\\d(?:[-/.][0-3]?\\d[-/.](?:19|20)\\d\\d|/[0-3]?\\d/\\d\\d)\\b(?:,? ${TIME})?`),
        from(
          `\\b(?:[0-3]?\\d(?:st|nd|rd|th)?[ /-]${MONTH}(?:,?[ /-]\\d{4})?|${MONTH} (?:\\d{4}|[0-3]?\\d(?:st|nd|rd|th)?(?:, ?\\d{4}| \\d{4})?))\\b(?:(?:,? | at |:)${TIME})?`,
        ),
        from(
          `(?:${ZH_COUNT} ?年 ?)?${ZH_COUNT} ?月 ?${ZH_COUNT} ?[日号號](?: ?${ZH_TIME})?|${ZH_COUNT} ?年 ?(?:${ZH_COUNT} ?月|第?[一二三四1-4]季度)|(?:19|20)\\d\\d ?年度?`,
        ),
        from(`\\bQ[1-4] (?:19|20)\\d\\d\\b|(?<![\\w:.])${TIME}(?![\\w:])`),
      ],
      'g',
    ),
  ],
  [
    'amount',
    anyOf(
      [
        from(
          `[-+−]?(?:(?:US|HK|NT|[AC])?[$€£¥￥₹₩]|\\b${CURRENCY} ?|[€£¥￥] )-?${FIGURE}(?: ?(?:[万亿]元?|元|(?:[kKMB]|million|billion)\\b))?`,
        ),
        from(
          `(?<![\\w.])[-+−]?${FIGURE} ?(?:[万亿千萬億]?(?:[美欧港日]?元|港币|人民币)|€|${CURRENCY}\\b|(?:dollars|euros|yuan)\\b)`,
        ),
        /[壹贰叁肆伍陆柒捌玖拾][零壹贰叁肆伍陆柒捌玖拾佰仟万亿]*[元圆][零壹贰叁肆伍陆柒捌玖角分]*[整正]?|[一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]+元整?/,
      ],
      'g',
    ),
  ],
  [
    'identifier',
    anyOf(
      [
        /\b[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}\b|\b0x[\da-fA-F]+\b|\b(?:[\da-fA-F]{1,4}::?){3,7}[\da-fA-F]{1,4}\b/,
        /(?:@?\b[a-z][\w/.-]*@|\bv|\b)\d+(?:\.\d+){2,}(?:[-+][a-z][\w.]*\w)?(?:[:/]\d+)?\b|\bv\d+\.\d+\b|(?<!\w)#\d+\b/,
        /\+\d{1,3}[ -]?\(?\d{2,4}\)?(?:[ -]?\d{3,4}){2}\b|\(\d{3}\) ?\d{3}-\d{4}|\b1[3-9]\d \d{4} \d{4}\b|\b\d{3,4}(?:-\d{3,8}){1,3}\b|\b\d{4}(?: \d{4}){3}\b|(?<![\d.,])\d{7,}[\dX]?\b(?![.,]\d)/,
        /\b(?:[a-z\d-]+\.)+(?:com|org|net|io|dev|cn|local|internal)\b(?::\d+)?/,
        /(?<![\w.])(?:[a-z]\w+\.){2,}[A-Z]\w+/,
        from(
          `(?<![\\w.,])(?!${FIGURE}(?:${UNIT}|st\\b|nd\\b|rd\\b|th\\b))(?=[\\w-]*\\d)(?=[\\w-]*[A-Za-z])(?!\\d+-[a-z]+\\b)\\w[\\w-]{2,}\\w`,
        ),
        /(?<!\w)(?:_*[A-Za-z]\w*_\w+|[a-z]{2,}[A-Z]\w+|[A-Z][a-z]+(?:Error|Exception))\b|(?<=\b(?:def|class|function|func|fn|interface|struct) )\w+(?= ?[({:<])/,
      ],
      'g',
    ),
  ],
  ['number', new RegExp(`(?:(?<![\\w%)])[-+−])?(?<![\\w.])${FIGURE}(?: ?${UNIT}|(?!\\w))`, 'g')],
];

const LONGEST_LABEL = { words: 3, han: 10 };
/** Up to three short words, or a few Chinese characters, on each side. */
const NEIGHBOURS = {
  before: /(?:(?<!\S)[!-~]{1,16} ){1,3}$|[一-鿿]{1,10} ?$/,
  after: /^ ?[一-鿿]{1,6}|^(?: [!-~]{1,16}(?!\S)){1,3}/,
};
const FIGURES = new Set<ValueKind>(['number', 'amount', 'date']);
const TAKEN = '\0';
/** A list's marker, a section's number, or a gutter's line number. */
const NUMBERING = /^(?:\d{1,2}[.)、。．](?!\d)|0\d+ (?=\S)|\d(?:\.\d\d?)* {2,}(?=\p{L}))/u;
const CLAUSE_END = /[,;] |[，。；、|()（）[\]]|\. | {2}/;
/** Words that run on into a value rather than name it. */
const LEADS_ON =
  /\b(?:see|an?|the|of|to|in|on|at|as|for|from|with|by|and|or|is|are|was|were|that|than|only|about)$|[在于到至了从]$/i;

function labelBefore(text: string): string | undefined {
  const clause =
    text
      .split(/[\0,;，。；、|([（]|\. | {2}/)
      .at(-1)
      ?.replace(/(?<![\s:：='"“<])[\s:：='"“<]+$/, '') ?? '';
  const key = text.endsWith('=') ? /(?<![\w.-])[\w.-]+$/.exec(clause)?.[0] : undefined;
  const label = key ?? clause.trim();
  if (!key && (/\w\.$/.test(text) || LEADS_ON.test(label) || label.split(' ').length > LONGEST_LABEL.words))
    return undefined;
  if (!/^\p{L}[\p{L}\p{N}_.#'-]*(?: [\p{L}#][\p{L}.'-]*)*$/u.test(label) || label.length < 2) return undefined;
  return /\p{Script=Han}$/u.test(label) ? label.split(' ').at(-1)?.slice(-LONGEST_LABEL.han) : label;
}

function contextOf(line: string, at: number, text: string): string | undefined {
  const [before = ''] = NEIGHBOURS.before.exec(line.slice(0, at).split(CLAUSE_END).at(-1) ?? '') ?? [];
  const [after = ''] = NEIGHBOURS.after.exec(line.slice(at + text.length).split(CLAUSE_END)[0]) ?? [];
  return /\p{L}/u.test(before + after) ? before + text + after : undefined;
}

function valuesInPiece(line: string): Value[] {
  const found: { kind: ValueKind; text: string; at: number }[] = [];
  let rest = line.replace(NUMBERING, (marker) => TAKEN.repeat(marker.length));
  for (const [kind, finder] of FINDERS) {
    rest = rest.replace(finder, (text: string, at: number) => {
      if (text.includes(TAKEN)) return text;
      found.push({ kind, text, at });
      return TAKEN.repeat(text.length);
    });
  }
  return found
    .sort((a, b) => a.at - b.at)
    .map(({ kind, text, at }) => {
      const label = labelBefore(rest.slice(0, at));
      return { kind, text, label, context: label || !FIGURES.has(kind) ? undefined : contextOf(line, at, text) };
    });
}

/** Each is a piece of the line exactly as it stands. */
export function valuesIn(line: string): Value[] {
  return piecesOf(line).flatMap(valuesInPiece);
}
