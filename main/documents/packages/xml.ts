/** XML as the readers of packed documents need it: by local names, since each program chooses its own prefixes. */
import { parseXml, XmlElement } from '@rgrove/parse-xml';

export type Tag = XmlElement;

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

export const tagNameOf = (tag: Tag): string => localName(tag.name);

/** The parser knows only the five built-in entities, so a file cannot make it fetch or expand anything. */
export const parseTags = (text: string): Tag | undefined => parseXml(text).root ?? undefined;

export function childrenOf(tag: Tag | undefined, name?: string): Tag[] {
  const tags = tag?.children.filter((child) => child instanceof XmlElement) ?? [];
  return name ? tags.filter((child) => tagNameOf(child) === name) : tags;
}

/** The first tag at the end of a path of names. */
export function tagAt(tag: Tag | undefined, ...path: string[]): Tag | undefined {
  return path.reduce((parent, name) => childrenOf(parent, name).at(0), tag);
}

/** The outermost tags of a name, at any depth, in order. */
export function tagsIn(tag: Tag | undefined, name: string, found: Tag[] = []): Tag[] {
  for (const child of childrenOf(tag)) {
    if (tagNameOf(child) === name) found.push(child);
    else tagsIn(child, name, found);
  }
  return found;
}

/** One with a prefix goes first: a slide has both an `id` and an `r:id`. */
export function attributeOf(tag: Tag | undefined, name: string): string | undefined {
  const attributes = tag?.attributes ?? {};
  return attributes[Object.keys(attributes).find((key) => key.endsWith(`:${name}`)) ?? name];
}

/** A whole number from 0 to `most`. */
export function countOf(text: string | undefined, usual: number, most: number): number {
  return text !== undefined && /^\d+$/.test(text) ? Math.min(Number(text), most) : usual;
}
