/** What Word and PowerPoint files share: members that point to each other, and the pictures and charts among them. */
import { posix } from 'node:path';
import type { Notice } from '../../page/notice.ts';
import type { Part } from '../document.ts';
import { INVISIBLE_TEXT } from '../invisible-text.ts';
import { ARCHIVE_LIMITS } from '../limits.ts';
import { type Archive, checkLimit, pathFrom } from '../packages/archive.ts';
import { attributeOf, childrenOf, type Tag, tagNameOf, tagsIn } from '../packages/xml.ts';
import { frame, linesOfRuns, NOWHERE } from '../parts.ts';
import { chartTable } from './chart.ts';

/** A member's XML, with the way to those that it points to. */
export interface Member {
  root: Tag;
  pathOf(id: string | undefined): string | undefined;
  /** By the last word of the relationship's type, such as `styles`. */
  pathsOfType(type: string): string[];
}

const VECTOR_DRAWING = /\.(?:emf|wmf|emz|wmz|svg)$/i;
const UNREAD_DRAWING: Notice = {
  code: 'unread_drawing',
  message: 'The file has a drawing that is linked, or is in a format such as EMF, and was not read.',
  fix: 'If it matters, export the file as a PDF, and read that.',
};

/** A newer form of something comes with an older one for programs that lack it. One of them is enough. */
export function shownChildren(tag: Tag | undefined): Tag[] {
  return childrenOf(tag).flatMap((child) =>
    tagNameOf(child) === 'AlternateContent' ? shownChildren(childrenOf(child).at(0)) : child,
  );
}

export class OfficePackage {
  readonly #archive: Archive;
  readonly #notices = new Set<Notice>();
  #images = 0;

  constructor(archive: Archive) {
    this.#archive = archive;
  }

  get notices(): Notice[] {
    return [...this.#notices];
  }

  noteHiddenText(): void {
    this.#notices.add(INVISIBLE_TEXT);
  }

  main(): Member {
    return this.member(this.#linksOf('').pathsOfType('officeDocument').at(0));
  }

  member(path: string | undefined): Member {
    return { root: this.#archive.neededXml(path), ...this.#linksOf(path ?? '') };
  }

  /** For members that a file may do without. */
  xml(path: string | undefined): Tag | undefined {
    return this.#archive.xml(path);
  }

  /** What a tag shows, if it is a picture, a chart or SmartArt. */
  graphicOf(tag: Tag, from: Member): Part[] | undefined {
    switch (tagNameOf(tag)) {
      case 'blip':
        return [this.#image(from.pathOf(attributeOf(tag, 'embed')))];
      case 'imagedata':
        return attributeOf(tag, 'id') ? [this.#image(from.pathOf(attributeOf(tag, 'id')))] : [];
      case 'chart':
        return chartTable(this.xml(from.pathOf(attributeOf(tag, 'id'))));
      case 'relIds':
        return this.#smartArt(this.xml(from.pathOf(attributeOf(tag, 'dm'))));
      default:
        return undefined;
    }
  }

  #image(path: string | undefined): Part {
    checkLimit(++this.#images, ARCHIVE_LIMITS.pictures, 'pictures');
    const name = `Image ${this.#images}`;
    if (path && !VECTOR_DRAWING.test(path))
      return { kind: 'image', name, number: this.#images, load: () => this.#archive.read(path) ?? Buffer.alloc(0) };
    this.#notices.add(UNREAD_DRAWING);
    return frame(`[${name}: not read]`);
  }

  #smartArt(data: Tag | undefined): Part[] {
    const texts = tagsIn(data, 'p').map((paragraph) =>
      tagsIn(paragraph, 't')
        .map(({ text }) => text)
        .join(''),
    );
    const lines = linesOfRuns([{ text: texts.join('\n') }]);
    return lines.length > 0 ? [frame('[The labels of a diagram:]'), { kind: 'text', box: NOWHERE, lines }] : [];
  }

  #linksOf(path: string): Omit<Member, 'root'> {
    const { dir, base } = posix.parse(path);
    const links = childrenOf(this.xml(posix.join(dir, '_rels', `${base}.rels`)))
      .filter(({ attributes }) => attributes.TargetMode !== 'External')
      .map(({ attributes: { Id, Type = '', Target = '' } }) => ({ id: Id, type: Type, path: pathFrom(dir, Target) }));
    const paths = new Map(links.map((link) => [link.id, link.path]));
    return {
      pathOf: (id) => paths.get(id ?? ''),
      pathsOfType: (type) => links.filter((link) => link.type.endsWith(`/${type}`)).map((link) => link.path),
    };
  }
}
