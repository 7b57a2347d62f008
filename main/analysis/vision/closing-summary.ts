/** One summary of a source that was read in parts. */
import { joinSections, type Section } from './sections.ts';

/** Every group but the last holds at least two sections, so that each round makes the notes fewer. */
function groupsOf(sections: Section[], mostCharacters: number): Section[][] {
  const groups: Section[][] = [];
  let size = Infinity;
  for (const section of sections) {
    if (size + section.text.length > mostCharacters && groups.at(-1)?.length !== 1) {
      groups.push([]);
      size = 0;
    }
    groups.at(-1)?.push(section);
    size += section.text.length;
  }
  return groups;
}

/** Notes that one prompt cannot hold are summarised in groups first. */
export async function closingSummary(
  sections: Section[],
  paged: boolean,
  mostCharacters: number,
  summarise: (notes: string) => Promise<string>,
): Promise<string> {
  const summaries: Section[] = [];
  for (const group of groupsOf(sections, mostCharacters)) {
    const pages = [...new Set(group.flatMap((section) => section.pages))];
    summaries.push({ pages, text: await summarise(joinSections(group, paged)) });
  }
  return summaries.length === 1 ? summaries[0].text : closingSummary(summaries, paged, mostCharacters, summarise);
}
