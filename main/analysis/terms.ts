/** The words that tell one text from another, for English and Chinese alike. */
import { plainForms } from '../protocol/plain-forms.ts';

const COMMON = new Set(
  [
    'the and for are was were has have had not but with this that these those from into over under there their they them',
    'its you your can could will would should what which when where who how why all any each some more most also than then',
    'one two only about please find show shows showing give tell list extract image picture screenshot text',
    '一个 这个 这是 我们 可以 没有 什么 所有 提取 图片 截图 显示 其中 以及 是否 多少 哪些',
  ]
    .join(' ')
    .split(' '),
);

/** Chinese has no spaces, so its terms are the overlapping pairs of characters. */
export function termsOf(text: string): Set<string> {
  const folded = plainForms(text).toLowerCase();
  const pairs = [...folded.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map(([, pair]) => pair);
  const words = folded.replace(/\p{Script=Han}/gu, ' ').match(/[\p{L}\p{N}]{3,}|\d\d/gu) ?? [];
  const singular = words.filter((word) => !COMMON.has(word)).map((word) => word.replace(/(?<=\p{L}{2}[^s\d])s$/u, ''));
  return new Set([...singular, ...pairs.filter((pair) => !COMMON.has(pair))]);
}
