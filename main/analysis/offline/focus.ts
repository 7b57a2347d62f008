/** How well a piece of text answers a request's focus. */
import type { FindingKind } from '../../writers/finding.ts';
import { termsOf } from '../terms.ts';
import type { ItemKind } from './items.ts';
import { valuesIn } from './values.ts';

type DataKind = ItemKind | FindingKind;

/** The words by which a focus asks for a whole kind of data. */
const KIND_WORDS: [RegExp, DataKind[]][] = [
  [/error|exception|fail|wrong|crash|problem|\bbug|[错錯][误誤]|报错|[异異]常|失[败敗]|问题/i, ['error']],
  [/stack|trace|frame|line number|堆栈|调用栈|行号/i, ['frame']],
  [/warning|警告/i, ['warning']],
  [/command|命令/i, ['command']],
  [/\bpaths?\b|\bfiles?\b|folder|director|路[径徑]|文件|目录/i, ['path', 'frame']],
  [/\burls?\b|\blinks?\b|website|链接|网址/i, ['url']],
  [/e-?mail|邮箱|邮件|郵箱/i, ['email']],
  [/\bdates?\b|\btimes?\b|\bwhen\b|deadline|日期|[时時][间間]|期限|何时/i, ['date']],
  [/amount|price|cost|money|how much|金[额額]|价格|费用|多少钱/i, ['amount']],
  [/\bids?\b|identifier|hash|uuid|version|\bips?\b|\bcodes?\b|编号|单号|标识|版本|号码/i, ['identifier']],
  [/numbers\b|figures|\bvalues\b|how many|数值|数字|数据|数量/i, ['number', 'amount']],
  [/\btables?\b|表格/i, ['table']],
  [/\bmark(?:s|ed)?\b|circled|\bdrawn?\b|arrow|highlight|红框|标[记注出]|圈[出的起]|箭头|高亮/i, ['mark']],
  [/squiggl|struck|crossed out|selected|\bdiff\b|波浪线|删除线|划掉|选中/i, ['style']],
  [
    /\bcharts?\b|\bgraphs?\b|\bplots?\b|\bslices?\b|(?:larg|small|high|low)est|trend|占比|最[高低]|趋势|图表|柱状图|折线图|饼图/i,
    ['chart'],
  ],
  [/diagram|flow ?chart|流程图|架构图|示意图/i, ['diagram']],
  [
    /button|check ?box|\bcontrols?\b|\bfields?\b|\bform\b|(?:tick|check|enabl|disabl)ed|勾选|禁用|按钮|[复单]选|输入框|控件|表单/i,
    ['control'],
  ],
];
/** A word of the focus says more than a kind, and more in the text itself than elsewhere on its line. */
const WEIGHTS = { ownTerm: 3, kind: 2, nearbyTerm: 1 };

export class Focus {
  readonly #terms: Set<string>;
  /** Each value of a line asks about the whole line again. */
  readonly #counts = new Map<string, number>();
  readonly #kinds: DataKind[];

  constructor(focus: string = '') {
    this.#terms = termsOf(focus);
    this.#kinds = KIND_WORDS.flatMap(([words, kinds]) => (words.test(focus) ? kinds : []));
  }

  /** How many of the focus's words the text has. */
  termsIn(text: string): number {
    if (this.#terms.size === 0) return 0;
    const count =
      this.#counts.get(text) ??
      [...termsOf(`${text} ${text.replace(/([a-z])([A-Z])/g, '$1 $2')}`)].filter((term) => this.#terms.has(term))
        .length;
    this.#counts.set(text, count);
    return count;
  }

  /** Fields, tables and lines are also of the kinds of the values in them. */
  score(kind: DataKind, text: string, line: string = text): number {
    const isHolder = this.#kinds.length > 0 && ['field', 'table', 'line'].includes(kind);
    const kinds = [kind, ...(isHolder ? valuesIn(text).map((value) => value.kind) : [])];
    const own = this.termsIn(text);
    const isOfKind = kinds.some((held) => this.#kinds.includes(held));
    const nearby = own > 0 || isOfKind ? this.termsIn(line) - own : 0;
    return own * WEIGHTS.ownTerm + (isOfKind ? WEIGHTS.kind : 0) + Math.max(0, nearby) * WEIGHTS.nearbyTerm;
  }
}
