import { describe, expect, it } from 'vitest';
import { elementsOfKind } from '../../main/page/tree.ts';
import { useOcr, useScreens } from '../ocr/reading.js';

const STYLE = `<style>
  .form { width: 460px; padding: 16px; display: grid; gap: 14px; background: #fff; color: #222; }
  .form label { display: flex; align-items: center; gap: 8px; }
  .form [type=checkbox], .form [type=radio] { width: 15px; height: 15px; margin: 0; }
  .form [type=text], .form select { font: inherit; width: 240px; padding: 6px 10px; border: 1px solid #bbb; border-radius: 4px; background: #fff; }
  .form ::placeholder { color: #b4b4b4; }
  .form button { font: inherit; padding: 6px 20px; border: 0; border-radius: 4px; background: #1668dc; color: #fff; }
  .form button:disabled { background: #eee; color: #aaa; border: 1px solid #ddd; }
  .form nav { display: flex; border-bottom: 1px solid #ddd; }
  .form nav span { padding: 8px 16px; }
  .form b { font-weight: 400; width: 90px; }
</style>`;

const formOf = (words) => ({
  text: '',
  html: `${STYLE}<div class="form">
    <nav><span>${words.tabs[0]}</span><span style="color:#1668dc;border-bottom:2px solid">${words.tabs[1]}</span><span>${words.tabs[2]}</span></nav>
    <label><b>${words.filled}</b><input type="text" value="depot"></label>
    <label><b>${words.hinted}</b><input type="text" placeholder="${words.hint}"></label>
    <label><b>${words.wrong}</b><input type="text" value="70000" style="border-color:#e5322d"></label>
    <label><input type="checkbox" checked>${words.ticked}</label>
    <label><input type="checkbox">${words.unticked}</label>
    <label><input type="radio">${words.other}</label>
    <label><input type="radio" checked>${words.chosen}</label>
    <label><button>${words.enabled}</button><button disabled>${words.disabled}</button></label>
  </div>`,
});

const WORDS = {
  english: {
    tabs: ['Status', 'Backup', 'Members'],
    filled: 'Server',
    hinted: 'Folder',
    hint: 'Choose a name',
    wrong: 'Port',
    ticked: 'Compress the archive',
    unticked: 'Send a report',
    other: 'Every hour',
    chosen: 'Every week',
    enabled: 'Connect',
    disabled: 'Remove',
  },
  chinese: {
    tabs: ['运行状态', '数据备份', '成员管理'],
    filled: '服务器',
    hinted: '文件夹',
    hint: '请输入名称',
    wrong: '端口',
    ticked: '压缩存档',
    unticked: '发送报告',
    other: '每小时',
    chosen: '每星期',
    enabled: '连接',
    disabled: '移除',
  },
};
const PROSE = {
  text: '',
  html: `<h2>Release notes</h2><p>The exporter now keeps the order of columns, and 0 rows are no longer an error.</p>
    <ul><li>Open files stay open</li><li>Old settings are kept</li></ul>
    <table border="1" cellpadding="6" style="border-collapse:collapse"><tr><td>Region<td>Orders<tr><td>North<td>120<tr><td>South<td>85</table>`,
};

const read = useOcr();
const pictureOf = useScreens({ english: formOf(WORDS.english), chinese: formOf(WORDS.chinese), prose: PROSE }, [
  'light',
]);
const pages = {};
const pageOf = async (context, name) => (pages[name] ??= read(await pictureOf(context, name)));

async function expectControls(context, name, wanted) {
  const controls = elementsOfKind((await pageOf(context, name)).elements, 'control');
  expect(controls).toEqual(expect.arrayContaining(wanted.map((control) => expect.objectContaining(control))));
}

describe.each(Object.entries(WORDS))('a form in %s', (name, words) => {
  it('has its ticks in the text', async (context) => {
    const { text } = await pageOf(context, name);
    for (const line of [`[x] ${words.ticked}`, `[ ] ${words.unticked}`, `( ) ${words.other}`, `(•) ${words.chosen}`]) {
      expect(text).toContain(line);
    }
  });

  it('tells a value from a placeholder, and a field in error from the others', (context) =>
    expectControls(context, name, [
      { role: 'textbox', label: words.filled, value: 'depot', states: [] },
      { role: 'textbox', label: words.hinted, value: '', placeholder: words.hint },
      { role: 'textbox', label: words.wrong, value: '70000', states: ['invalid'] },
    ]));

  it('says which button is disabled and which tab is selected', (context) =>
    expectControls(context, name, [
      { role: 'button', label: words.enabled, states: [] },
      { role: 'button', label: words.disabled, states: ['disabled'] },
      ...words.tabs.map((label, index) => ({ role: 'tab', label, states: index === 1 ? ['selected'] : [] })),
    ]));
});

it('finds no control in prose, a list or a table', async (context) => {
  const page = await pageOf(context, 'prose');
  expect(page.text).toContain('Release notes');
  expect(elementsOfKind(page.elements, 'control')).toEqual([]);
});
