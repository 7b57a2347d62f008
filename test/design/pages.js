/** Seeded web pages with known boxes, colours and type, and known changes to them. */
import { launchChromium } from '../corpus/browser.js';
import { createRandom } from '../corpus/random.js';

const FONTS = ['DejaVu Sans', 'Liberation Sans', 'Inter', 'Roboto', 'Open Sans', 'Noto Sans'];
const THEMES = [
  { page: '#ffffff', card: '#ffffff', line: '#d0d7de', ink: '#1f2328', bar: '#24292f', stripe: '#f6f8fa' },
  { page: '#f3f4f6', card: '#ffffff', line: '#e5e7eb', ink: '#374151', bar: '#1e3a8a', stripe: '#f9fafb' },
  { page: '#121212', card: '#1e1e1e', line: '#3a3a3a', ink: '#e6e6e6', bar: '#2d2d44', stripe: '#1c1c1c' },
];
const FILLS = ['#2563eb', '#15803d', '#b91c1c', '#7c3aed', '#c2410c'];
const WORDS = {
  en: {
    brand: 'Harbour Books',
    heading: 'Your open orders',
    titles: ['Storage', 'Members', 'Billing', 'Security', 'Exports'],
    notes: ['Renews in March', 'Four seats are free', 'Paid by card', 'Two keys are set', 'Runs each night'],
    buttons: ['Manage plan', 'Invite people', 'See invoices', 'Rotate keys', 'Download'],
    names: ['Amelia Hart', 'Jonas Weber', 'Priya Nair', 'Tomas Silva', 'Grace Okafor', 'Henry Dubois'],
    states: ['Paid', 'Open'],
    foot: 'Prices include tax',
    tick: 'Send me a copy',
  },
  zh: {
    brand: '海港书店',
    heading: '未完成的订单',
    titles: ['存储空间', '成员管理', '账单中心', '安全设置', '数据导出'],
    notes: ['三月自动续费', '还有四个名额', '使用银行卡支付', '已设置两把密钥', '每晚运行一次'],
    buttons: ['管理套餐', '邀请同事', '查看发票', '更换密钥', '立即下载'],
    names: ['王小明', '李建国', '张丽华', '陈思远', '刘雨欣', '赵文博'],
    states: ['已付款', '待处理'],
    foot: '价格均已含税',
    tick: '给我发送副本',
  },
};

export function pageOf(seed) {
  const random = createRandom(`design ${seed}`);
  const words = WORDS[random.chance(0.25) ? 'zh' : 'en'];
  const [size, radius] = [random.int(13, 17), random.pick([0, 4, 8, 12])];
  const rowOf = (name, index) => [
    `SO-${1040 + index}`,
    name,
    random.pick(words.states),
    `${random.int(10, 999)}.${random.int(10, 99)}`,
  ];
  const [spare, ...rows] = random.shuffled(words.names).slice(0, 5).map(rowOf);
  return {
    ...random.pick(THEMES),
    words,
    size,
    font: random.pick(FONTS),
    gap: random.pick([12, 16, 24]),
    edge: random.pick(['border', 'border', 'shadow']),
    striped: random.chance(0.5),
    heading: { size: random.int(22, 30) },
    cards: random
      .shuffled([0, 1, 2, 3, 4])
      .slice(0, 3)
      .map((index) => ({
        title: words.titles[index],
        note: words.notes[index],
        radius,
        button: { text: words.buttons[index], fill: random.pick(FILLS), radius: random.pick([0, 4, 6, 10]), css: '' },
      })),
    rows,
    spare,
    ticked: false,
  };
}

function htmlOf({
  page,
  card,
  line,
  ink,
  bar,
  stripe,
  words,
  size,
  font,
  gap,
  edge,
  striped,
  heading,
  cards,
  rows,
  ticked,
}) {
  const rim = edge === 'border' || card === '#1e1e1e' ? `border:1px solid ${line}` : 'box-shadow:0 2px 8px #0004';
  const cardOf = ({ title, note, noteCss = '', radius, button }) => `
    <div data-panel style="flex:1;background:${card};${rim};border-radius:${radius}px;padding:14px">
      <div style="font-size:${size + 3}px;font-weight:700">${title}</div>
      ${note ? `<div style="margin-top:6px;${noteCss}">${note}</div>` : ''}
      <div data-panel style="display:table;box-sizing:border-box;text-align:center;margin-top:12px;padding:7px 12px;position:relative;
        color:#fff;background:${button.fill};border-radius:${button.radius}px;${button.css}">${button.text}</div>
    </div>`;
  const rowOf = (cells, index) =>
    `<tr style="${striped && index % 2 ? `background:${stripe}` : ''}">${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`;
  return `<style>td{padding:5px 10px;border-bottom:1px solid ${line}}</style>
    <body style="margin:0;background:${page};color:${ink};font:${size}px/1.5 '${font}','Noto Sans CJK SC'">
    <div data-panel style="background:${bar};color:#fff;padding:10px 20px">${words.brand}</div>
    <div style="padding:12px 20px">
      <div style="font-size:${heading.size}px;margin-bottom:10px">${words.heading}</div>
      <div style="display:flex;gap:${gap}px">${cards.map(cardOf).join('')}</div>
      <table style="width:100%;border-collapse:collapse;margin:16px 0">${rows.map(rowOf).join('')}</table>
      <div><input type="checkbox" ${ticked ? 'checked' : ''}> <span>${words.tick}</span></div>
      <div style="margin-top:10px">${words.foot}</div>
    </div>`;
}

/** Each edits a page, and gives the change that `compare` should find, as `[change, text]`. */
export const EDITS = {
  fill({ cards: [, { button }] }) {
    button.fill = FILLS[(FILLS.indexOf(button.fill) + 1) % FILLS.length];
    return ['colour', button.text];
  },
  ink({ cards: [card] }) {
    card.noteCss = 'color:#e5484d';
    return ['colour', card.note];
  },
  nudge({ cards: [, , { button }] }) {
    button.css = 'left:9px;top:5px';
    return ['moved', button.text];
  },
  margin({ cards: [, { button }] }) {
    button.css = 'margin-top:30px';
    return ['moved', button.text];
  },
  widen({ cards: [{ button }] }) {
    button.css = 'width:170px';
    return ['resized', button.text];
  },
  round({ cards: [, card] }) {
    card.radius = card.radius > 4 ? 0 : 14;
    return ['resized', card.title];
  },
  type({ heading, words }) {
    heading.size += 6;
    return ['resized', words.heading];
  },
  digit({ rows: [, row] }) {
    const was = row[3];
    row[3] = was.replace(/\d$/, (digit) => (digit === '8' ? '3' : '8'));
    return ['text', was];
  },
  relabel({ cards: [{ button }], words }) {
    const was = button.text;
    button.text = words.foot.slice(0, 6);
    return ['text', was];
  },
  insert({ rows, spare }) {
    rows.splice(1, 0, spare);
    return ['added', spare.join(' ')];
  },
  drop: ({ rows }) => ['removed', rows.splice(1, 1)[0].join(' ')],
  unsay({ cards: [, , card] }) {
    const was = card.note;
    card.note = '';
    return ['removed', was];
  },
  tick(page) {
    page.ticked = true;
    return ['state', page.words.tick];
  },
};

function readTruth() {
  const hex = (css) =>
    `#${css
      .match(/\d+/g)
      .slice(0, 3)
      .map((value) => Number(value).toString(16).padStart(2, '0'))
      .join('')}`;
  const boxOf = ({ x, y, width, height }) => ({ x, y, width, height });
  const panels = [...document.querySelectorAll('[data-panel]')].map((panel) => {
    const style = getComputedStyle(panel);
    const [radius, border] = [style.borderTopLeftRadius, style.borderTopWidth].map(Number.parseFloat);
    return { box: boxOf(panel.getBoundingClientRect()), fill: hex(style.backgroundColor), radius, border };
  });
  const texts = [];
  for (const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT); walker.nextNode();) {
    const [node, range] = [walker.currentNode, document.createRange()];
    if (!node.data.trim()) continue;
    range.selectNode(node);
    const { fontSize, fontWeight, color } = getComputedStyle(node.parentElement);
    const look = { size: Number.parseFloat(fontSize), bold: fontWeight >= 600, ink: hex(color) };
    texts.push({ text: node.data.trim(), box: boxOf(range.getBoundingClientRect()), ...look });
  }
  return { panels, texts };
}

/** For each page, or piece of HTML, its `png` and the `panels` and `texts` that the browser knows it to have. */
export async function photograph(pages, viewport = { width: 720, height: 520 }) {
  const browser = await launchChromium();
  try {
    const tab = await browser.newPage({ viewport });
    const shots = [];
    for (const page of pages) {
      await tab.setContent(typeof page === 'string' ? page : htmlOf(page));
      shots.push({ png: await tab.screenshot(), ...(await tab.evaluate(readTruth)) });
    }
    return shots;
  } finally {
    await browser.close();
  }
}
