/** Builds Word, PowerPoint and OFD files from XML written out by hand. */
import AdmZip from 'adm-zip';

/** The members named in `stored` are not compressed. */
export function zipOf(members, stored = []) {
  const zip = new AdmZip();
  for (const [name, data] of Object.entries(members)) zip.addFile(name, Buffer.from(data));
  for (const name of stored) zip.getEntry(name).header.method = 0;
  return zip.toBuffer();
}

/** Each link is `[type, target]`, and its ID is its target. */
function linksTo(...links) {
  const entries = links.map(([type, target]) => `<Relationship Id="${target}" Type="x/${type}" Target="${target}"/>`);
  return `<Relationships>${entries.join('')}</Relationships>`;
}

const within = (folder, members) =>
  Object.fromEntries(Object.entries(members).map(([name, data]) => [`${folder}/${name}`, data]));

/** Each of `others` is linked by the first word of its name, such as `styles.xml`. */
export function wordFile(body, others = {}) {
  return zipOf({
    '_rels/.rels': linksTo(['officeDocument', 'word/document.xml']),
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
    'word/_rels/document.xml.rels': linksTo(...Object.keys(others).map((name) => [name.split('.')[0], name])),
    ...within('word', others),
  });
}

/** The slides are stored backwards, as after they were dragged into another order. */
export function slidesFile(slides, others = {}) {
  const names = slides.map((_, index) => `slide${slides.length - index}.xml`);
  const ids = names.map((name, index) => `<p:sldId id="${256 + index}" r:id="${name}"/>`);
  const links = linksTo(...Object.keys(others).map((name) => [name.split('.')[0], name]));
  return zipOf({
    '_rels/.rels': linksTo(['officeDocument', 'ppt/presentation.xml']),
    'ppt/presentation.xml': `<p:presentation><p:sldIdLst>${ids.join('')}</p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': linksTo(...names.map((name) => ['slide', name])),
    [`ppt/_rels/${names[0]}.rels`]: links,
    ...Object.fromEntries(
      slides.map((shapes, index) => [
        `ppt/${names[index]}`,
        `<p:sld><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`,
      ]),
    ),
    ...within('ppt', others),
  });
}

/** In millimetres, with a step for each character as real files have. */
export function ofdText(text, x, y, attributes = '') {
  const steps = [...text].slice(0, -1).map((character) => (character > '~' ? 3.2 : 1.6));
  const code = `<ofd:TextCode X="0" Y="3" DeltaX="${steps.join(' ')}">${text}</ofd:TextCode>`;
  return `<ofd:TextObject Boundary="${x} ${y} 100 4" Size="3.2" ${attributes}>${code}</ofd:TextObject>`;
}

/** A picture is drawn with `ResourceID="9"`. */
export function ofdFile(pages, { template = '', picture } = {}) {
  const pageOf = (objects, head = '') =>
    `<ofd:Page>${head}<ofd:Content><ofd:Layer>${objects}</ofd:Layer></ofd:Content></ofd:Page>`;
  const entries = pages.map((_, index) => `<ofd:Page ID="${10 + index}" BaseLoc="Pages/${index}.xml"/>`);
  return zipOf({
    'OFD.xml': '<ofd:OFD><ofd:DocBody><ofd:DocRoot>/Doc_0/Document.xml</ofd:DocRoot></ofd:DocBody></ofd:OFD>',
    'Doc_0/Document.xml': `<ofd:Document><ofd:CommonData>
      <ofd:PageArea><ofd:PhysicalBox>0 0 210 140</ofd:PhysicalBox></ofd:PageArea>
      <ofd:DocumentRes>Res.xml</ofd:DocumentRes><ofd:TemplatePage ID="2" BaseLoc="Template.xml"/>
      </ofd:CommonData><ofd:Pages>${entries.join('')}</ofd:Pages></ofd:Document>`,
    'Doc_0/Res.xml': `<ofd:Res BaseLoc="Res"><ofd:MultiMedias>
      <ofd:MultiMedia ID="9"><ofd:MediaFile>picture.png</ofd:MediaFile></ofd:MultiMedia></ofd:MultiMedias></ofd:Res>`,
    'Doc_0/Template.xml': pageOf(template),
    ...(picture && { 'Doc_0/Res/picture.png': picture }),
    ...Object.fromEntries(
      pages.map((objects, index) => [`Doc_0/Pages/${index}.xml`, pageOf(objects, '<ofd:Template TemplateID="2"/>')]),
    ),
  });
}
