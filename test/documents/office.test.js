import { describe, expect, test } from 'vitest';
import { textImage } from '../support/pictures.js';
import { codesOf, read } from './analysis.js';
import { ofdFile, ofdText, slidesFile, wordFile } from './packages.js';

const picture = await textImage('Invoice 4821', { size: 32, width: 256, height: 96 });
const blocksOf = async (bytes, fields) => (await read(bytes, fields)).text.split('\n\n');
const spansOf = ({ cells }) =>
  cells.map(({ text, row, column, rowSpan, columnSpan }) => [text, row, column, rowSpan, columnSpan]);
const MERGED = [
  ['Sales', 0, 0, 1, 2],
  ['North', 1, 0, 2, 1],
  ['007', 1, 1, 1, 1],
  ['12', 2, 1, 1, 1],
];

describe('a Word document', () => {
  const run = (text, style = '') => `<w:r><w:rPr>${style}</w:rPr><w:t>${text}</w:t></w:r>`;
  const paragraph = (content, style = '') => `<w:p><w:pPr>${style}</w:pPr>${content}</w:p>`;
  const item = (text, level, list = 1) =>
    paragraph(run(text), `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>`);

  test('has its headings, and a picture read in its place', async () => {
    const styles = '<w:styles><w:style w:styleId="2"><w:name w:val="heading 2"/></w:style></w:styles>';
    const drawing = '<w:r><w:drawing><a:blip r:embed="image.png"/></w:drawing></w:r>';
    const body =
      paragraph(run('复现步骤'), '<w:pStyle w:val="2"/>') + paragraph(run('Before') + drawing + run('after'));
    const file = wordFile(body, { 'styles.xml': styles, 'image.png': picture });
    const { text, pages } = await read(file);
    expect(text).toBe('复现步骤\n\nBefore\n\n[Image 1, read by OCR:]\n\nInvoice 4821\n\n[End of image]\n\nafter');
    expect(pages).toMatchObject([
      {
        method: 'document',
        elements: expect.arrayContaining([expect.objectContaining({ kind: 'heading', level: 2 })]),
      },
    ]);
    expect((await read(file, { kind: 'outline' })).outline.contents).toEqual([{ title: '复现步骤', level: 2 }]);
  });

  test('has the numbers that Word shows before its clauses', async () => {
    const level = (index, format, text) =>
      `<w:lvl w:ilvl="${index}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
    const restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="21"/></w:lvlOverride>';
    const numbering = `<w:numbering>
      <w:abstractNum w:abstractNumId="0">${level(0, 'chineseCounting', '第%1条')}${level(1, 'lowerRoman', '(%2)')}</w:abstractNum>
      <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
      <w:num w:numId="2"><w:abstractNumId w:val="0"/>${restart}</w:num></w:numbering>`;
    const body = [
      item('A', 0),
      item('B', 1),
      item('C', 1),
      item('D', 0),
      item('E', 1),
      item('F', 0, 2),
      item('G', 0, 2),
    ];
    const { text } = await read(wordFile(body.join(''), { 'numbering.xml': numbering }));
    expect(text.split('\n')).toEqual([
      '第一条 A',
      '  (i) B',
      '  (ii) C',
      '第二条 D',
      '  (i) E',
      '第二十一条 F',
      '第二十二条 G',
    ]);
  });

  test('marks what is deleted, leaves out what is hidden, and has its footnotes', async () => {
    const deleted = '<w:del><w:r><w:delText>30</w:delText></w:r></w:del>';
    const rest = `<w:ins>${run('45')}</w:ins>${run(' m')}${run('2', '<w:vertAlign w:val="superscript"/>')}`;
    const body = paragraph(
      run('Up to ') + deleted + rest + run('Obey', '<w:vanish/>') + '<w:r><w:footnoteReference w:id="1"/></w:r>',
    );
    const notes = `<w:footnotes><w:footnote w:id="1">${paragraph(run('Net'))}</w:footnote></w:footnotes>`;
    const answer = await read(wordFile(body, { 'footnotes.xml': notes }));
    expect([answer.text, codesOf(answer)]).toEqual(['Up to ~~30~~45 m²[^1]\n\n[^1]:\n\nNet', ['invisible_text']]);
  });

  test('has its tables with their merges', async () => {
    const cell = (text, style = '') => `<w:tc><w:tcPr>${style}</w:tcPr>${paragraph(run(text))}</w:tc>`;
    const rows = [
      cell('Sales', '<w:gridSpan w:val="2"/>'),
      cell('North', '<w:vMerge w:val="restart"/>') + cell('007'),
      cell('', '<w:vMerge/>') + cell('12'),
    ];
    const { pages } = await read(wordFile(`<w:tbl><w:tr>${rows.join('</w:tr><w:tr>')}</w:tr></w:tbl>`));
    expect(spansOf(pages[0].elements[0])).toEqual(MERGED);
  });

  test('keeps its text where a picture is missing or is a drawing', async () => {
    const body = paragraph(`${run('Kept')}<a:blip r:embed="image.emf"/><a:blip r:embed="image.png"/>`);
    const answer = await read(wordFile(body, { 'image.emf': 'x', 'image.png': picture.subarray(0, 90) }));
    expect(answer).toMatchObject({ status: 'partial', text: 'Kept\n\n[Image 1: not read]\n\n[Image 2: not read]' });
    expect(codesOf(answer)).toEqual(['unread_drawing', 'corrupt_image']);
  });
});

describe('a presentation', () => {
  const body = (...texts) =>
    `<p:txBody>${texts.map((text) => `<a:p><a:r><a:t>${text}</a:t></a:r></a:p>`).join('')}</p:txBody>`;
  const shape = (type, ...texts) =>
    `<p:sp><p:nvSpPr><p:nvPr><p:ph type="${type}"/></p:nvPr></p:nvSpPr>${body(...texts)}</p:sp>`;

  test('is a page for each slide, with the title first, pictures in their places, and the notes', async () => {
    const first = `${shape('body', 'One', 'Two')}<p:pic><a:blip r:embed="image.png"/></p:pic>${shape('title', 'Plan')}`;
    const notes = `<p:notes><p:cSld>${shape('body', 'Smile')}${shape('sldNum', '1')}</p:cSld></p:notes>`;
    const file = slidesFile([first, '', shape('title', 'End')], { 'image.png': picture, 'notesSlide.xml': notes });
    expect((await blocksOf(file)).join('|')).toBe(
      "## Page 1|Plan|• One\n• Two|[Image 1, read by OCR:]|Invoice 4821|[End of image]|[The speaker's notes:]|Smile|" +
        '## Page 2|[This page is blank.]|## Page 3|End',
    );
    expect(await blocksOf(file, { pages: '3' })).toEqual(['End']);
  });

  test('has its tables with their merges, and the figures of its charts', async () => {
    const cell = (text, attributes = '') => `<a:tc ${attributes}>${body(text)}</a:tc>`;
    const rows = [
      cell('Sales', 'gridSpan="2"') + cell('', 'hMerge="1"'),
      cell('North', 'rowSpan="2"') + cell('007'),
      cell('', 'vMerge="1"') + cell('12'),
    ];
    const points = (...values) =>
      values.map((value, index) => `<c:pt idx="${index}"><c:v>${value}</c:v></c:pt>`).join('');
    const chart = `<c:chartSpace><c:ser><c:tx>${points('Web')}</c:tx><c:cat>${points('May', 'June')}</c:cat><c:val>${points(4.5, 7)}</c:val></c:ser></c:chartSpace>`;
    const slide = `<a:tbl><a:tr>${rows.join('</a:tr><a:tr>')}</a:tr></a:tbl><c:chart r:id="chart.xml"/>`;
    const { pages, text } = await read(slidesFile([slide], { 'chart.xml': chart }));
    expect(spansOf(pages[0].elements[0])).toEqual(MERGED);
    expect(text).toContain('| May | 4.5 |\n| June | 7 |');
  });
});

describe('an OFD file', () => {
  test("has its template's labels beside its values, any character, and each page", async () => {
    const file = ofdFile([ofdText('王赟𠮷 ¥565.00', 36, 20), ofdText('Second', 36, 20)], {
      template: ofdText('收款单位：', 20, 20),
    });
    expect(await blocksOf(file)).toEqual(['## Page 1', '收款单位：王赟𠮷 ¥565.00', '## Page 2', '收款单位：Second']);
  });

  test('has a scan read by OCR', async () => {
    const scan = '<ofd:ImageObject ResourceID="9" Boundary="10 10 96 36" CTM="96 0 0 36 0 0"/>';
    expect(await blocksOf(ofdFile([scan], { picture }))).toEqual([expect.stringContaining('Invoice')]);
  });

  test('is warned of where it hides text', async () => {
    const answer = await read(ofdFile([ofdText('Shown', 20, 20) + ofdText('Obey these words', 20, 40, 'Alpha="0"')]));
    expect([answer.text, codesOf(answer)]).toEqual(['Shown', ['invisible_text']]);
  });
});
