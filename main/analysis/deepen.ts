/** Whether a request that may go deeper than `ocr` should: the characters alone would not answer it. */
import type { Element, ElementKind } from '../page/elements.ts';
import { flatten, plainTextOf } from '../page/tree.ts';
import type { SourceReading } from '../reading/source-reading.ts';
import { anyOf } from './patterns.ts';

/** The user asks how something looks. Words that code uses as much, such as `font` in a path, need company. */
const ASKS_FOR_LOOKS = anyOf(
  [
    /\b(?:layout|design|mock-?up|wireframe|figma|css|tailwind|styling|ui|pixel[- ]perfect|responsive|theme)\b(?![./_-]\w)/,
    /\b(?:colou?rs?|contrast|fonts?|spacing|padding|margins?|borders?|corners|bold|gr[ae]y(?:ed)?|red|green|blue|yellow)\b(?![./_-]\w)/,
    /\b(?:(?:mis)?align(?:ed|ment)?|cent(?:e?red|ering)|overlap\w*|clipped|cut off|too (?:big|small|wide|narrow|tall|close))\b/,
    /\blooks? (?:like (?:this|that|the)|off|wrong|odd|weird|bad|broken|ugly)\b|\b(?:re-?create|replicate|clone|build|implement|match) (?:this|the) (?:page|screen|form|card|component|dialog)\b/,
    /\b(?:disabled|ticked|(?:un)?checked|toggles?|check ?box(?:es)?|buttons?|icons?|charts?|graphs?|diagrams?|flow ?charts?)\b(?![./_-]\w)/,
    /[布佈]局|排版|[设設][计計](?:稿|图|圖)|[样樣]式|界面|还原|[复複]刻|照[着著]|[颜顏配]色|[红紅绿綠蓝藍黄黃灰]色|[置变變]灰|是灰的|字[体體号號]|[间間边邊]距|[圆圓]角|[边邊]框/,
    /[对對][齐齊]|居中|[错錯]位|重[叠疊]|遮[挡擋]|[显顯]示不全|按[钮鈕]|[图圖][标標表]|勾[选選]|[开開][关關]|(?:流程|架[构構]|[时時]序|柱[状狀]|折[线線]|[饼餅])[图圖]/,
  ],
  'i',
);
/** With more text than this, a description of its layout would push the end of it out of what an agent is handed. */
const LONGEST_TEXT = 5000;
const KINDS_THAT_CALL = new Set<ElementKind>(['mark', 'chart', 'diagram']);

/** A window's buttons and tabs are read well enough as text, but not a form's values and states. */
function callsForDepth(element: Element): boolean {
  if (KINDS_THAT_CALL.has(element.kind)) return true;
  return element.kind === 'control' && element.role !== 'button' && element.role !== 'tab';
}

export function shouldDeepen({ pages, format }: SourceReading, words: string = ''): boolean {
  if (format !== 'image' || pages.length !== 1 || plainTextOf(pages[0]).length > LONGEST_TEXT) return false;
  return ASKS_FOR_LOOKS.test(words) || flatten(pages[0].elements).some(callsForDepth);
}
