/** The key data of depth `extract`, in each output format. */
import type { OutputFormat } from '../protocol/request.ts';
import { markdownTable } from './markdown-table.ts';

export interface KeyDatum {
  kind: string;
  /** Data with the same heading are listed together. */
  heading: string;
  value: string;
  label?: string;
  context?: string;
  /** A table's cells, header first. */
  rows?: string[][];
  /** The value is a block of several lines in this language, such as `mermaid`. */
  language?: string;
  page: number;
  matchesFocus: boolean;
}

export interface KeyData {
  /** The most relevant first. */
  data: KeyDatum[];
  /** In the order of a list. */
  headings: string[];
  /** The source has several pages, so each datum names its own. */
  paged: boolean;
}

const isBlock = ({ rows, language }: KeyDatum): boolean => Boolean(rows ?? language);

function blockOf({ rows, language, label, value, page }: KeyDatum, paged: boolean): string {
  const caption = [paged && `Page ${page}`, label].filter(Boolean).join(', ');
  return `${caption && `${caption}:\n`}${rows ? markdownTable(rows) : `\`\`\`${language}\n${value}\n\`\`\``}`;
}

function listEntry(datum: KeyDatum, paged: boolean): string {
  const { kind, label, context, value, page } = datum;
  const aside = label ?? (context && `in "${context}"`);
  if (isBlock(datum)) return `\n${blockOf(datum, paged)}\n`;
  const text = kind === 'field' || kind === 'invoice' ? `${label}: ${value}` : `${value}${aside ? ` (${aside})` : ''}`;
  return `${kind === 'frame' ? '  ' : ''}- ${text}${paged ? ` [page ${page}]` : ''}`;
}

function asList({ data, headings, paged }: KeyData): string {
  return headings
    .flatMap((heading) => {
      const entries = data.filter((datum) => datum.heading === heading).map((datum) => listEntry(datum, paged));
      return entries.length > 0 ? [`${heading}:\n${entries.join('\n')}`.replaceAll('\n\n\n', '\n\n').trimEnd()] : [];
    })
    .join('\n\n');
}

function asTables({ data, paged }: KeyData): string {
  const values = data.filter((datum) => !isBlock(datum));
  const rows = values.map(({ kind, label, context = '', value, page }) => [
    kind,
    label ?? context,
    value,
    ...(paged ? [`${page}`] : []),
  ]);
  const ofValues =
    rows.length > 0 ? [markdownTable([['Kind', 'Label', 'Value', ...(paged ? ['Page'] : [])], ...rows])] : [];
  const tables = data.filter(isBlock).map((datum) => blockOf(datum, paged));
  return (data.length > 0 && isBlock(data[0]) ? [...tables, ...ofValues] : [...ofValues, ...tables]).join('\n\n');
}

function asJson({ data }: KeyData): string {
  const entries = data.map(({ kind, label, context, value, rows, page, matchesFocus }) =>
    JSON.stringify({
      kind,
      label,
      ...(rows ? { rows } : { value }),
      context,
      page,
      matchesFocus: matchesFocus || undefined,
    }),
  );
  return entries.length > 0 ? `{"items": [\n  ${entries.join(',\n  ')}\n]}` : '{"items": []}';
}

const WRITERS: Record<OutputFormat, (found: KeyData) => string> = {
  auto: asList,
  text: asList,
  markdown: asList,
  list: asList,
  table: asTables,
  json: asJson,
};

export const writeKeyData = (found: KeyData, format: OutputFormat): string => WRITERS[format](found);
