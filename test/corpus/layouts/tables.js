import { capitalised } from '../tokens.js';

const CHINESE_HEADER = ['部门', '预算', '人数', '变化'];
const CHINESE_NAMES = ['市场推广', '技术支持', '人力资源', '财务', '仓储物流', '客户服务'];

function table({ random, tokens }, header, names) {
  const rows = [header, ...names.map((name) => [name, tokens.amount(), tokens.count(), tokens.percent()])];
  rows[random.int(1, names.length)][random.int(1, 2)] = '';
  const rule = random.pick(['', 'border: 1px solid var(--dim)', 'border-bottom: 1px solid var(--dim)']);
  const align = random.pick(['left', 'right']);
  const cell = (text, column) =>
    `<td style="padding: 0.35em 1.1em; text-align: ${column ? align : 'left'}; ${rule}">${text}</td>`;
  const headerStyle = `font-weight: bold; ${random.pick(['', 'background: var(--panel)'])}`;
  const html = rows.map((row, i) => `<tr style="${i ? '' : headerStyle}">${row.map(cell).join('')}</tr>`).join('');
  return { html: `<table>${html}</table>`, text: rows.map((row) => row.join('\t')).join('\n'), facts: { table: rows } };
}

export default {
  'table'(kit) {
    const { random, tokens } = kit;
    const names = random.times(random.int(3, 6), () => random.pick([tokens.word, tokens.snake, tokens.pascal])());
    return table(
      kit,
      random.times(4, () => capitalised(tokens.word())),
      names,
    );
  },
  'table-chinese'(kit) {
    const screen = table(kit, CHINESE_HEADER, kit.random.shuffled(CHINESE_NAMES).slice(0, 4));
    return { ...screen, html: `<div style="font-size: ${Math.max(13, kit.look.size)}px">${screen.html}</div>` };
  },
};
