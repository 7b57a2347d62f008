/** A Word document. Its pages exist only once Word lays it out, so it counts as one. */
import { plainTextOf } from '../../page/tree.ts';
import type { FlowDocument, Part } from '../document.ts';
import type { Archive } from '../packages/archive.ts';
import { attributeOf, childrenOf, tagAt } from '../packages/xml.ts';
import { frame, isElement } from '../parts.ts';
import { type Member, OfficePackage } from './office-package.ts';
import { NOTE_KINDS, WordBody } from './word-body.ts';
import { WordStyles } from './word-styles.ts';

type BodyOf = (member: Member) => WordBody;

function notesOf(members: Member[], kind: keyof typeof NOTE_KINDS, bodyOf: BodyOf): Part[] {
  return members.flatMap((member) =>
    childrenOf(member.root, kind).flatMap((note) => {
      const parts = bodyOf(member).partsOf(note);
      return parts.length > 0 ? [frame(`[${NOTE_KINDS[kind]}${attributeOf(note, 'id')}]:`), ...parts] : [];
    }),
  );
}

/** Each text once, without logos and bare page numbers. */
function marginsOf(members: Member[], bodyOf: BodyOf): Part[] {
  const elements = members.flatMap((member) => bodyOf(member).partsOf(member.root).filter(isElement));
  const byText = new Map(elements.map((element) => [plainTextOf({ elements: [element] }), element]));
  const telling = [...byText].filter(([text]) => /\p{L}/u.test(text)).map(([, element]) => element);
  return telling.length > 0 ? [frame('[Headers and footers:]'), ...telling] : [];
}

export function openWord(archive: Archive): FlowDocument {
  const file = new OfficePackage(archive);
  const main = file.main();
  const body = tagAt(main.root, 'body');
  if (!body) throw new Error('it has no body');
  const [styleSheet, numbering] = ['styles', 'numbering'].map((type) => file.xml(main.pathsOfType(type).at(0)));
  const styles = new WordStyles(styleSheet, numbering);
  const bodyOf: BodyOf = (member) => new WordBody(file, member, styles);
  const membersOf = (type: string): Member[] => main.pathsOfType(type).map((path) => file.member(path));
  const parts = [
    ...bodyOf(main).partsOf(body),
    ...(['footnote', 'endnote', 'comment'] as const).flatMap((kind) => notesOf(membersOf(`${kind}s`), kind, bodyOf)),
    ...marginsOf([...membersOf('header'), ...membersOf('footer')], bodyOf),
  ];
  return {
    format: 'word',
    pageCount: 1,
    notices: file.notices,
    pages: [parts],
    contents: () =>
      parts.flatMap((part) =>
        part.kind === 'heading' ? { title: part.lines.map(({ text }) => text).join(' '), level: part.level } : [],
      ),
    close() {},
  };
}
