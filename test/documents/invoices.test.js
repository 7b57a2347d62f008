import fc from 'fast-check';
import QRCode from 'qrcode';
import { describe, expect, test } from 'vitest';
import { centsInWords, centsOf } from '../../main/analysis/invoices/money.ts';
import { codesOf, read } from './analysis.js';
import { ofdFile, ofdText } from './packages.js';
import { buildPdf, show } from './pdfs.js';

/** The invoice's fields by their labels, its line items, and what was found to disagree. */
async function extract(bytes) {
  const answer = await read(bytes, { depth: 'extract', outputFormat: 'json' });
  const data = JSON.parse(answer.text).items.filter(({ kind }) => kind === 'invoice');
  return {
    fields: Object.fromEntries(data.map(({ label, value }) => [label, value])),
    items: data.find(({ rows }) => rows)?.rows,
    faults: data.filter(({ label }) => label === 'Mismatch').map(({ value }) => value),
    isFlagged: codesOf(answer).includes('invoice_mismatch'),
  };
}

describe('a Chinese VAT invoice', () => {
  const FIGURES = { number: '25440000000087650021', amount: '1769.91', total: '2106.00', words: '贰仟壹佰零陆圆整' };
  const CODE = '01,32,,25440000000087650021,2106.00,20250309,,7A1F';
  const COLUMNS = [8, 52, 76, 92, 108, 140, 164, 184];
  const row = (y, ...texts) => texts.map((text, column) => (text ? ofdText(text, COLUMNS[column], y) : '')).join('');

  async function digital(changes = {}) {
    const { number, amount, total, words, code } = { ...FIGURES, ...changes };
    const objects = [
      code ? '<ofd:ImageObject ResourceID="9" Boundary="8 4 20 20"/>' : '',
      ofdText('电子发票（增值税专用发票）', 75, 8) +
        ofdText(`发票号码：${number}`, 150, 8) +
        ofdText('开票日期：2025年03月09日', 150, 15),
      ofdText('名称：白鹭设计有限公司', 14, 30) + ofdText('名称：松间文具店', 114, 30),
      ofdText('统一社会信用代码/纳税人识别号：91440300MA5F00001K', 14, 40),
      ofdText('统一社会信用代码/纳税人识别号：92440300MA5G00002B', 114, 40),
      row(52, '项目名称', '规格型号', '单位', '数量', '单价', '金额', '税率', '税额'),
      row(58, '*家具*可升降双人办公', 'D-200', '张', '2', '884.955752', amount, '13%', '230.09'),
      row(62, '桌'),
      row(68, '*服务*安装费', '', '', '', '', '100.00', '6%', '6.00'),
      row(90, '合      计', '', '', '', '', '¥1869.91', '', '¥236.09'),
      ofdText('价税合计（大写）', 8, 98) + ofdText(words, 56, 98) + ofdText(`（小写）¥${total}`, 140, 98),
    ];
    return extract(ofdFile([objects.join('')], { picture: code && (await QRCode.toBuffer(code)) }));
  }

  test('gives its fields and items, with all its figures and its QR code in agreement', async () => {
    const { fields, items, faults, isFlagged } = await digital({ code: CODE });
    expect(fields).toMatchObject({
      'Invoice number': FIGURES.number,
      'Date': '2025年03月09日',
      'Buyer': '白鹭设计有限公司',
      "Buyer's tax ID": '91440300MA5F00001K',
      'Seller': '松间文具店',
      "Seller's tax ID": '92440300MA5G00002B',
      'Amount before tax': '¥1869.91',
      'Tax': '¥236.09',
      'Total': '¥2106.00',
      'Checked, and true': expect.stringMatching(/amount in words.*QR code has the same amount/),
    });
    expect(items.slice(1)).toEqual([
      ['*家具*可升降双人办公桌', 'D-200', '张', '2', '884.955752', '1769.91', '13%', '230.09'],
      ['*服务*安装费', '', '', '', '', '100.00', '6%', '6.00'],
    ]);
    expect([faults, isFlagged]).toEqual([[], false]);
  });

  test.for([
    [{ total: '2108.00' }, [/amount \+ tax/, /in words/]],
    [{ amount: '1769.97' }, [/item 1: 1769.91 against 1769.97/, /add up/]],
    [{ number: '25440000000087650027', code: CODE }, [/QR code has the same number/]],
    [{ words: '贰仟壹佰零柒圆整' }, [/in words.*2107.00 against 2106.00/]],
  ])('is flagged, and not corrected, with the change %j', async ([change, patterns]) => {
    const { fields, items, faults, isFlagged } = await digital(change);
    expect([faults, isFlagged]).toEqual([patterns.map((pattern) => expect.stringMatching(pattern)), true]);
    expect(JSON.stringify([{ ...fields, Mismatch: '' }, items])).toContain(Object.values(change)[0]);
  });

  test.for([0, 90])(
    'in the old layout has its seller below the items, on a page turned by %i degrees',
    async (rotate) => {
      const at = (text, x, y) => show(text, x, 760 - y, { font: 'Chinese', size: 9 });
      const cells = (y, ...texts) =>
        texts.map((text, column) => at(text, [30, 250, 310, 390, 470, 530][column], y)).join('');
      const party = (name, id, y) =>
        at('名', 50, y) +
        at('称：', 95, y) +
        at(name, 118, y + 3) +
        at('纳税人识别号：', 50, y + 16) +
        at(id, 118, y + 19);
      const content = [
        at('3300171320', 110, 10) +
          at('浙江增值税普通发票', 240, 10) +
          at('No 04519302', 450, 10) +
          at('开票日期：2018年7月2日', 440, 34),
        party('溪口小学', '123300007000000011', 60) + at('7<3*+1/95>0-4', 400, 60),
        cells(120, '货物或应税劳务、服务名称', '数量', '单价', '金额', '税率', '税额') +
          cells(134, '图书', '30', '18.50', '555.00', '免税', '***'),
        cells(200, '合计', '', '', '￥555.00', '', '***') +
          at('价税合计（大写）', 30, 220) +
          at('伍佰伍拾伍圆整', 190, 220) +
          at('（小写）￥555.00', 440, 220),
        party('三味书屋', '330106000000022', 245),
      ];
      const { fields, faults } = await extract(buildPdf([{ content: content.join(''), rotate }]));
      expect(fields).toMatchObject({
        'Invoice code': '3300171320',
        'Invoice number': '04519302',
        'Buyer': '溪口小学',
        'Seller': '三味书屋',
        "Seller's tax ID": '330106000000022',
        'Total': '￥555.00',
      });
      expect(faults).toEqual([]);
    },
  );
});

describe('a receipt', () => {
  const receipt = (...rows) =>
    extract(
      buildPdf([
        rows
          .map((row, index) =>
            [row]
              .flat()
              .map((text, side) => show(text, 72 + 200 * side, 700 - 16 * index))
              .join(''),
          )
          .join(''),
      ]),
    );
  const cafe = (total) =>
    receipt(
      'Harbour Street Cafe',
      'Receipt #A-2291',
      '14 Mar 2025 09:12',
      ['Flat white 2 x 3.40', '6.80'],
      ['Scone', '2.95'],
      ['Subtotal', '9.75'],
      ['Discount', '1.00'],
      ['Tax 8%', '0.70'],
      ['TOTAL', total],
      ['Cash', '10.00'],
      ['Change', '0.55'],
    );

  test('gives its fields and items', async () => {
    expect(await cafe('$9.45')).toMatchObject({
      fields: { 'Name at the top': 'Harbour Street Cafe', 'Number': 'A-2291', 'Date': '14 Mar 2025', 'TOTAL': '$9.45' },
      items: [
        ['Item', 'Quantity', 'Unit price', 'Amount'],
        ['Flat white', '2', '3.40', '6.80'],
        ['Scone', '', '', '2.95'],
      ],
      faults: [],
    });
  });

  test('is flagged with one digit changed', async () => {
    expect(await cafe('$9.75')).toMatchObject({ fields: { TOTAL: '$9.75' }, isFlagged: true });
  });

  test('may have its tax in its prices, and decimal commas', async () => {
    const { fields, faults } = await receipt(
      'Receipt',
      ['Bread', '1.204,50'],
      ['Milk', '1,20'],
      ['VAT 7%', '78,88'],
      ['Total', '1.205,70'],
    );
    expect([fields['Checked, and true'], faults]).toEqual([expect.stringContaining('add up'), []]);
  });

  test('is not seen in any table with a total', async () => {
    expect((await receipt(['North', '12.50'], ['South', '7.25'], ['Total', '19.75'])).fields).toEqual({});
  });
});

test('any amount comes back from its financial numerals', () => {
  const UNITS = [...'分角圆拾佰仟万拾佰仟亿拾'];
  const inWords = (cents) =>
    [...String(cents)]
      .map((digit, index, { length }) => '零壹贰叁肆伍陆柒捌玖'[digit] + UNITS[length - index - 1])
      .join('')
      .replace(/零[仟佰拾角分]/g, '零')
      .replace(/零+/g, '零')
      .replace(/零([亿万圆])/g, '$1')
      .replace('亿万', '亿')
      .replace(/零$/, '整');
  const sparse = fc
    .array(fc.constantFrom(0, 0, 1, 7), { maxLength: 11 })
    .map((digits) => Number(`3${digits.join('')}`));
  fc.assert(
    fc.property(fc.oneof(sparse, fc.integer({ min: 1, max: 1e11 })), (cents) => centsInWords(inWords(cents)) === cents),
    { seed: 16, numRuns: 500 },
  );
  expect(['（负数）拾元伍角', '壹贰圆', '伍佰\ufffd拾圆'].map(centsInWords)).toEqual([-1050, undefined, undefined]);
});

test('any amount comes back from its figure, in English or German form', () => {
  const figureOf = (cents, locale) => (cents / 100).toLocaleString(locale, { minimumFractionDigits: 2 });
  fc.assert(
    fc.property(
      fc.integer(),
      fc.constantFrom('en', 'de'),
      (cents, locale) => centsOf(`$${figureOf(cents, locale)}`) === cents,
    ),
    { seed: 16 },
  );
});
