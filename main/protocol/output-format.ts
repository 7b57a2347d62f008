import { parseChoice } from './field-values.ts';
import { OUTPUT_FORMATS, type OutputFormat } from './request.ts';

const CHINESE = new Map<string, OutputFormat>([
  ['自动', 'auto'],
  ['文本', 'text'],
  ['纯文本', 'text'],
  ['列表', 'list'],
  ['表格', 'table'],
]);

/** By hand it may be written in Chinese, or as a choice such as `列表或表格`. A table is taken where it is offered. */
export function parseOutputFormat(text: string): OutputFormat {
  const offered = text
    .split(/或者?| or /)
    .map((name) => CHINESE.get(name.trim()) ?? parseChoice(name.trim(), OUTPUT_FORMATS));
  return offered.includes('table') ? 'table' : offered[0];
}
