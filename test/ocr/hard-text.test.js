/** Kinds of text that readers are known to get wrong, each on a picture of our own. */
import { expect, test } from 'vitest';
import { writeDetailedPage } from '../../main/writers/detailed-text.ts';
import { useOcr, useScreens } from './reading.js';
import { compressed } from './wear.js';

const HAN = "font: 20px/1.8 'Noto Sans CJK SC'";
const prose = (html, style = '') => `<div style="${HAN}; padding: 12px; ${style}">${html}</div>`;
const cells = (...rows) =>
  `<table border="1" cellpadding="8" style="${HAN}; border-collapse: collapse; text-align: center">` +
  rows.map((row) => `<tr>${row.map((cell) => `<td>${cell}</td>`).join('')}</tr>`).join('') +
  '</table>';
const over = (html, style) => `<div style="position: absolute; ${HAN}; ${style}">${html}</div>`;
const leader = (title, page) =>
  `<div style="display: flex; width: 520px">${title}<span style="flex: 1; overflow: hidden; white-space: nowrap">` +
  `${' .'.repeat(90)}</span>&nbsp;${page}</div>`;

/** The page, and what its reading must hold. */
const KINDS = {
  circled: [prose('②备份数据<br>⑥重启服务<br>重复步骤⑦至⑨'), ['②备份数据', '⑥重启服务', '步骤⑦至⑨']],
  documentNumber: [prose('根据示例教发〔2025〕48号文件执行'), ['示例教发〔2025〕48号']],
  fullWidth: [prose('请带证件（含复印件）；名额已满——明年再报。'), ['（含复印件）；', '已满——明年']],
  japanese: [prose('サーバーに接続できません'), ['サーバーに接続できません']],
  rare: [prose('参会人员：张昱、刘堃、陈璟、赵翀'), ['张昱', '刘堃', '陈璟', '赵翀']],
  traditional: [prose('無法連線到資料庫，請稍後再試並聯絡管理員'), ['無法連線到資料庫', '聯絡管理員']],
  symbols: [prose('误差≤0.5，系数β=1.2，温度≥40'), ['≤0.5', 'β=1.2', '≥40']],
  raised: [prose('The key space is 2<sup>32</sup> and the floor is 75 m<sup>2</sup> in all'), ['2³²', 'm²']],
  lone: [
    cells(['楼层', '类别', '备注'], ['大厅', '一', '/'], ['库房', '三', '无'], ['机房', '二', '有']),
    ['|大厅|一|/|', '|库房|三|无|', '|机房|二|有|'],
  ],
  largeDigits: [
    cells(...[...'3689'].map((digit) => ['Shelf', digit, 'Full'])).replace('20px/1.8', '48px/1.1'),
    [...'3689'].map((digit) => `|Shelf|${digit}|Full|`),
  ],
  leaders: [prose(leader('Getting started', 9) + leader('Care and repair', 58)), ['Gettingstarted', '9\n', '58']],
  vertical: [
    prose('冬天的博物馆十点开门<br>学生参观不用买门票<br>大件行李请先寄存', 'writing-mode: vertical-rl; height: 260px'),
    ['冬天的博物馆十点开门\n学生参观不用买门票'],
  ],
  sideLabel: [
    cells(['<div style="line-height: 1.15">收<br>货<br>人<br>信<br>息</div>', '名称：远山示例商店<br>电话：5550164']),
    ['收货人信息', '5550164'],
  ],
  watermark: [
    prose('工单编号：WX-40917<br>故障原因：电源接口松动<br>处理结果：已经更换配件') +
      [0, 130, 260]
        .map((left) => over('内部资料', `left: ${left}px; top: 70px; rotate: -30deg; opacity: 0.15`))
        .join(''),
    ['WX-40917', '电源接口松动', '已经更换配件'],
  ],
  seal: [
    prose('<br>远山示例贸易有限公司<br>2025年11月6日<br><br>', 'padding-left: 60px') +
      over(
        '★',
        'left: 110px; top: 40px; padding: 36px 44px; border: 4px solid; border-radius: 50%; color: #e33; opacity: 0.7',
      ),
    ['远山示例贸易有限公司', '2025年11月6日'],
  ],
  sealed: [
    prose('甲方已经确认以上金额无误<br><br><br><br><br><br>', 'font-size: 16px; width: 420px; height: 240px') +
      over(
        '<svg width="150" height="150" fill="#d33"><circle cx="75" cy="75" r="70" fill="none" stroke="#d33" stroke-width="4"/>' +
          '<path id="rim" d="M40 110A48 48 0 1 1 110 110" fill="none"/><text font-size="21"><textPath href="#rim">远山示例贸易有限公司</textPath></text>' +
          '<text x="75" y="92" font-size="48" text-anchor="middle">★</text></svg>',
        'left: 230px; top: 60px; opacity: 0.8',
      ),
    ['甲方已经确认以上金额无误'],
  ],
  merged: [
    cells(['区域', '城市', '门店'], ['华东', '上海', '12'], ['杭州', '7']).replace('<td>华东', '<td rowspan="2">华东'),
    ['|华东|杭州|7|'],
  ],
};

const read = useOcr();
const pictureOf = useScreens(
  Object.fromEntries(Object.entries(KINDS).map(([kind, [html]]) => [kind, { html, text: '' }])),
  ['light'],
);

test.for(Object.keys(KINDS))('text of the kind %s is read exactly', async (kind, context) => {
  const path = await pictureOf(context, kind);
  const { text } = await read(kind === 'seal' ? await compressed(path) : path);
  for (const part of KINDS[kind][1]) expect(text.replaceAll(' ', '')).toContain(part);
});

test('depth detailed tells of a seal, of vertical text and of merged cells', async (context) => {
  const detailed = async (kind) => writeDetailedPage(await read(await pictureOf(context, kind)));
  expect(await detailed('sealed')).toMatch(/^ *Seal, whose own text is not read \[.*\] red/m);
  expect(await detailed('watermark')).not.toContain('Seal');
  expect(await detailed('vertical')).toContain('vertical (columns go from right to left): 冬天的');
  expect(await detailed('merged')).toContain('"华东" spans 2 rows');
});
