/** Joins what a model said of the parts of a source into one text. */
import { formatPages } from '../../protocol/page-ranges.ts';

export interface Section {
  /** Empty for the closing summary. */
  pages: number[];
  text: string;
  /** The built-in reading, where the model gave none. */
  builtin?: boolean;
}

function headingOf({ pages, builtin }: Section): string {
  if (pages.length === 0) return '## Summary';
  return `## ${pages.length === 1 ? 'Page' : 'Pages'} ${formatPages(pages)}${builtin ? ' (built-in reading)' : ''}`;
}

/** The pieces of one page share a heading. */
export function joinSections(sections: Section[], paged: boolean): string {
  return sections
    .flatMap((section, index) => {
      const continues = index > 0 && headingOf(sections[index - 1]) === headingOf(section);
      return paged && !continues ? [headingOf(section), section.text] : [section.text];
    })
    .join('\n\n');
}

/** Models put JSON in a code fence however they are asked. */
function withoutFence(text: string): string {
  return /^```\w*\n([^]*?)\n```$/.exec(text.trim())?.[1] ?? text;
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** A part's JSON is set in as it was written, because parsing would round its long numbers. */
export function sectionsAsJson(sections: Section[]): string {
  const values = sections.map(({ text, builtin }) =>
    !builtin && isJson(withoutFence(text)) ? withoutFence(text) : JSON.stringify(text),
  );
  if (sections.length === 1) return values[0];
  const entries = sections.map(({ pages, builtin }, index) =>
    pages.length === 0
      ? `{"summary": ${values[index]}}`
      : `{"pages": ${JSON.stringify(pages)}, "${builtin ? 'builtinReading' : 'answer'}": ${values[index]}}`,
  );
  return `[\n${entries.join(',\n')}\n]`;
}
