/** Screens like those of real programs: each is `{ html, text }`, with the text in the order in which it should be read. */
import { escaped } from '../corpus/look.js';

const box = (style, ...children) => `<div style="${style}">${children.join('')}</div>`;
const row = (style, ...children) => box(`display: flex; align-items: center; ${style}`, ...children);
const each = (texts, style) => texts.map((text) => box(style, text)).join('');
const mono = (lines, style = '') => `<pre style="${style}">${escaped(lines.join('\n'))}</pre>`;
const windowOf = (width, ...children) => box(`position: relative; margin: -14px; width: ${width}em`, ...children);
const screen = (html, ...texts) => ({ html, text: texts.flat().join('\n') });
const BORDER = '1px solid #8886';
const PRIMARY = 'padding: 0.4em 1.1em; border-radius: 6px; background: #1f6feb; color: #fff';
const OUTLINED = `padding: 0.4em 1.1em; border-radius: 6px; border: ${BORDER}`;

const ICONS = {
  folder: '<path d="M1.5 3.5h5l1.5 2h6.5v8h-13z"/>',
  file: '<path d="M3.5 1.5h6l3 3v10h-9zM9.5 1.5v3h3"/>',
  search: '<circle cx="7" cy="7" r="5"/><path d="M11 11l4 4"/>',
  bell: '<path d="M3 12h10l-1-2V6a4 4 0 00-8 0v4zM7 14h2"/>',
  chevron: '<path d="M6 4l4 4-4 4"/>',
  home: '<path d="M2 8l6-6 6 6v6h-4v-4H6v4H2z"/>',
};
const icon = (name, size = 1.15) => `<svg viewBox="0 0 16 16" fill="none" stroke="currentColor" stroke-width="1.2"
  style="flex: none; width: ${size}em; height: ${size}em">${ICONS[name]}</svg>`;
const disc = (colour, size) => box(`flex: none; width: ${size}em; height: ${size}em; border-radius: 50%; background: ${colour}`);

function grid(rows, cellStyle, rowStyle = () => '') {
  return `<table style="width: 100%">${rows.map((cells, index) =>
    `<tr style="${rowStyle(index)}">${cells.map((cell) => `<td style="${cellStyle}">${cell}</td>`).join('')}</tr>`).join('')}</table>`;
}
const tabbed = (rows) => rows.map((cells) => cells.join('\t'));

function devTools() {
  const [tabs, address] = [['Elements', 'Console', 'Sources', 'Network'], 'localhost:5173/checkout?step=2'];
  const page = ['Your basket', 'Two items are waiting for payment.', 'Something went wrong. Please try again.'];
  const errors = [
    ["Uncaught TypeError: Cannot read properties of undefined (reading 'total')", 'Basket.tsx:48'],
    ['POST http://localhost:8787/api/orders 422 (Unprocessable Entity)', 'client.ts:213'],
  ];
  const requests = [['Name', 'Status', 'Type', 'Size', 'Time'], ['orders', '422', 'fetch', '312 B', '84 ms'],
    ['session', '200', 'fetch', '2.4 kB', '37 ms'], ['main.css', '304', 'stylesheet', '128 B', '9 ms']];
  return screen(windowOf(64,
    row('gap: 1em; padding: 0.5em 1em; background: var(--panel)', icon('home'),
      box('flex: 1; padding: 0.3em 1em; border-radius: 1em; background: var(--background)', address), icon('bell')),
    box('padding: 2em 3em; background: #fff; color: #222', `<h1 style="margin: 0 0 0.4em">${page[0]}</h1><p>${page[1]}</p>`,
      box('padding: 0.8em; border: 1px solid #e99; border-radius: 6px; background: #fdecec; color: #a11', page[2])),
    row(`gap: 1.6em; padding: 0.3em 1em; background: var(--panel); border-block: ${BORDER}`, each(tabs, '')),
    ...errors.map(([message, place]) => row(`gap: 0.6em; padding: 0.2em 0.6em; background: #f002; border-bottom: ${BORDER}`,
      disc('#e33', 0.9), mono([message], 'flex: 1; color: var(--bad)'), mono([place], 'text-decoration: underline'))),
    box('height: 2em'), grid(requests, `padding: 0.15em 0.5em; border-left: ${BORDER}`, (index) => (index % 2 ? '' : 'background: var(--panel)')),
    box('height: 2em')),
  address, page, tabs.join(' '), errors.map((cells) => cells.join(' ')), tabbed(requests));
}

function workbench() {
  const files = ['EXPLORER', 'source', 'billing', 'invoice.ts', 'refund.ts', 'server.ts', 'package.json', 'README.md'];
  const depths = [0, 0, 1, 2, 2, 1, 0, 0];
  const code = ['export function refund(order: Order) {', '  const paid = order.payments.at(-1);', '  if (!paid) {',
    "    throw new Error('nothing was paid');", '  }', '', '  return gateway.reverse(paid.id, order.total);', '}'];
  const shell = ['$ npm run build', "source/billing/refund.ts:27:35 - error TS2339: Property 'total' is missing", 'Found 2 errors in 3 files.'];
  const [tabs, panels] = [['invoice.ts', 'refund.ts'], ['PROBLEMS', 'OUTPUT', 'TERMINAL']];
  const line = (text, index) => `<pre style="${index === 3 ? 'outline: 1px solid #8884' : ''}"><span style="display: inline-block; width: 5ch;
    margin-right: 26px; text-align: right; color: var(--dim)">${index + 21}</span>${escaped(text)
    .replace('total', '<span style="text-decoration: underline wavy #f44; text-underline-offset: 3px">total</span>')}</pre>`;
  return screen(windowOf(72, box('display: flex',
    box('display: grid; align-content: start; gap: 1.4em; padding: 1em; background: #333; color: #aaa', ...['file', 'search', 'bell'].map((name) => icon(name, 1.8))),
    box('width: 15em; padding-top: 0.6em; background: var(--panel)', ...files.map((name, index) =>
      row(`gap: 0.4em; padding-left: ${1 + depths[index]}em; ${index === 4 ? 'background: #8884' : ''}`,
        index === 0 ? '' : icon(name.includes('.') ? 'file' : 'chevron'), name))),
    box('flex: 1', row('background: var(--panel)', ...tabs.map((name, index) =>
      box(`padding: 0.6em 1.6em; border-right: ${BORDER}; ${index ? 'background: var(--background)' : ''}`, name))),
    box('height: 19em; padding-top: 0.6em', ...code.map(line)),
    box(`height: 10em; padding: 0.5em 1.4em; border-top: ${BORDER}`, row('gap: 2em; margin-bottom: 0.8em; font-size: 0.85em', each(panels, '')), mono(shell)))),
  row('gap: 1.5em; padding: 0.15em 1em; background: #007acc; color: #fff', box('flex: 1', 'feature/refunds'), each(['Ln 24, Col 38', 'UTF-8', 'TypeScript'], ''))),
  files, tabs.join(' '), code.map((text, index) => `${index + 21} ${text}`), panels.join(' '), shell, 'feature/refunds Ln 24, Col 38 UTF-8 TypeScript');
}

function chat() {
  const channels = ['Channels', 'general', 'releases', 'incidents', 'design', 'random'];
  const messages = [
    ['Priya Nair', '09:42', 'The deploy to staging failed again, at the migration step.'],
    ['Tom Becker', '09:47', 'It needs the new column first. I have opened pull request 4827.'],
    ['Priya Nair', '09:53', 'Merged, thanks. Running it once more now.'],
  ];
  return screen(windowOf(56, box('display: flex',
    box('width: 11em; padding: 1em; line-height: 2; background: #3f0e40; color: #cfc3cf', each(channels, '')),
    box('flex: 1; padding: 1em', ...messages.map(([name, time, text], index) => row('gap: 0.7em; margin-bottom: 1.2em',
      disc(index % 2 ? '#2a8' : '#d83', 2.6), box('', `<b>${name}</b> <small style="color: var(--dim)">${time}</small><br>${text}`))),
    box(`${OUTLINED}; margin-top: 3em; color: var(--dim)`, 'Message the channel')))),
  channels, messages.flatMap(([name, time, text]) => [`${name} ${time}`, text]), 'Message the channel');
}

function bubbles() {
  const messages = ['Are we still meeting at the station?', 'Yes, platform 4 at half past six', '好的，我会带上合同和发票', 'See you there'];
  return screen(windowOf(26, box('display: grid; gap: 0.8em; padding: 1em; font-size: max(1em, 14px); background: #ededed; color: #111',
    ...messages.map((text, index) =>
      box(`padding: 0.6em 0.9em; border-radius: 1em; justify-self: ${index % 2 ? 'end; background: #95ec69' : 'start; background: #fff'}`, text)))), messages);
}

function settings() {
  const menu = ['General', 'Accounts', 'Network', 'Privacy', 'Updates', 'Advanced'];
  const fields = [['Proxy host', 'proxy.example.org'], ['Port', '3128'], ['User name', 'build-agent'], ['Timeout', '45 seconds']];
  return screen(windowOf(52, box('display: flex',
    box(`width: 10em; padding: 1.5em; line-height: 2.3; border-right: ${BORDER}`, each(menu, '')),
    box('flex: 1; padding: 1.5em', '<h2 style="margin: 0 0 0.8em">Network settings</h2>',
      ...fields.map(([label, value]) => row('margin-bottom: 0.7em', box('width: 9em', label), box(`${OUTLINED}; width: 18em`, value))),
      row('gap: 1em; margin-top: 2em; justify-content: end', box(OUTLINED, 'Discard'), box(PRIMARY, 'Apply changes'))))),
  menu, 'Network settings', tabbed(fields), 'Discard Apply changes');
}

function dashboard() {
  const cards = [['Revenue', '$48,295', 'Up 7.5% this month'], ['Active users', '3,672', 'Down 2.4% this month'], ['Error rate', '0.38%', 'No change']];
  const [months, ticks] = [['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun'], ['600', '400', '200']];
  const card = `padding: 1em 1.3em; border: ${BORDER}; border-radius: 8px; background: var(--panel)`;
  const chart = `<svg width="600" height="210" viewBox="-40 0 600 210" fill="currentColor">
    <text transform="translate(-20 105) rotate(-90)" text-anchor="middle">Parcels shipped</text>
    ${ticks.map((tick, index) => `<text y="${25 + 55 * index}">${tick}</text><path d="M45 ${20 + 55 * index}H560" stroke="#8884"/>`).join('')}
    ${months.map((month, index) => `<rect x="${70 + 80 * index}" y="${130 - 19 * index}" width="40" height="${55 + 19 * index}" fill="#48d"/>
      <text x="${90 + 80 * index}" y="205" text-anchor="middle">${month}</text>`).join('')}
    <path d="M90 150L170 100L250 120L330 60L410 80L490 30" fill="none" stroke="#e83" stroke-width="2"/></svg>`;
  return screen(box('', '<h2 style="margin: 0 0 0.8em">Sales overview</h2>',
    row('gap: 1.2em; margin-bottom: 1.2em', ...cards.map(([label, value, note]) =>
      box(`${card}; flex: 1; min-width: 12em`, box('', label), box('font-size: 2.2em; font-weight: bold', value), box('color: var(--good)', note)))),
    box(card, '<p><b>Orders by month</b></p>', chart)),
  'Sales overview', ...cards, 'Orders by month', ticks, months.join(' '), 'Parcels shipped');
}

function receipt() {
  const head = ['CORNER GROCERY', '27 Mill Lane'];
  const items = [['Oat milk', '2.45'], ['Rye bread', '3.29'], ['Tomatoes 500g', '2.78'], ['Coffee beans', '8.95']];
  const totals = [['TOTAL', '17.47'], ['Card ending 4482', '17.47']];
  const priced = (lines) => lines.map((cells) => row('justify-content: space-between', ...cells.map((cell) => mono([cell])))).join('');
  return screen(box('width: 21em; padding: 1.5em', mono(head, 'text-align: center; margin-bottom: 1em'), priced(items),
    box('margin: 0.7em 0; border-top: 1px dashed'), priced(totals), mono(['Thank you'], 'text-align: center; margin-top: 1em')),
  head, tabbed(items), tabbed(totals), 'Thank you');
}

function review() {
  const lines = [['41', '41', ' def load(path):'], ['42', '', '-    return json.load(open(path))'], ['', '42', '+    with open(path) as source:'],
    ['', '43', '+        return json.load(source)'], ['43', '44', ' def save(path, value):']];
  const tint = { '-': '#f003', '+': '#0c43', ' ': 'none' };
  return screen(box('width: 46em', '<h2 style="margin: 0 0 0.5em">Close the file after loading</h2>',
    row('gap: 0.7em; margin-bottom: 1em', box('padding: 0.3em 0.9em; border-radius: 1em; background: #1f883d; color: #fff', 'Open'), 'mara wants to merge 2 commits into main'),
    box(`border: ${BORDER}; border-radius: 6px`, mono(['tools/store.py'], `padding: 0.6em; background: var(--panel); border-bottom: ${BORDER}`),
      ...lines.map(([before, after, code]) => row(`background: ${tint[code[0]]}`,
        ...[before, after].map((number) => mono([number || ' '], `width: 3em; padding-right: 0.7em; text-align: right; background: ${tint[code[0]]}`)),
        mono([code], 'padding-left: 0.7em'))))),
  'Close the file after loading', 'Open mara wants to merge 2 commits into main', 'tools/store.py', lines.map((cells) => cells.join(' ')));
}

function splitTerminal() {
  const server = ['$ npm run dev', 'listening on port 5173', 'GET /health 200 3ms', 'GET /orders 500 48ms', 'POST /login 302 27ms', 'GET /cart 200 9ms'];
  const git = ['$ git status --short', ' M source/orders.ts', '?? notes.md', '$ git log --oneline', 'e4f7a2c Add the cart', '93bd57e Fix the login'];
  return screen(windowOf(52, box('display: flex; height: 16em', mono(server, 'flex: 1; padding: 0.3em; border-right: 1px solid var(--good)'),
    mono(git, 'flex: 1; padding: 0.3em'))), server, git);
}

function wallpaper() {
  const notes = ['Things to do', 'Renew the certificate before Friday', 'Ask about the missing invoice'];
  const shell = ['$ df -h /var', '/dev/sda2  48G  46G  96% /var', '$ du -sh /var/log', '37G /var/log'];
  const frame = (place, title, body) => box(`position: absolute; ${place}; border-radius: 8px; overflow: hidden; box-shadow: 0 8px 30px #0009`,
    row('gap: 0.5em; padding: 0.5em; background: #ddd; color: #333', ...['#f55', '#fb2', '#2c4'].map((colour) => disc(colour, 0.9)),
      box('flex: 1; text-align: center', title)), body);
  return screen(windowOf(66, `<svg style="display: block; width: 100%; height: 36em"><filter id="hills"><feTurbulence baseFrequency="0.02" numOctaves="6"/>
    <feColorMatrix values="1 0 0 0 0 0 1 0 0 0.2 0 0 1 0 0.3 0 0 0 0 1"/></filter><rect width="100%" height="100%" filter="url(#hills)"/></svg>`,
  frame('left: 3em; top: 3em; width: 24em', 'Notes', box('height: 9em; padding: 1em; background: #fff; color: #222', each(notes, ''))),
  frame('left: 31em; top: 17em; width: 30em', 'Terminal', mono(shell, 'height: 10em; padding: 0.6em; background: #111; color: #ddd'))),
  'Notes', notes, 'Terminal', shell);
}

function spreadsheet() {
  const rows = [['', 'A', 'B', 'C', 'D'], ['1', 'Item', 'Stock', 'Price', 'Supplier'], ['2', 'Hinges', '240', '3.75', 'Norland'],
    ['3', 'Brackets', '', '2.20', 'Ashby'], ['4', 'Screws', '8', '0.45', ''], ['5', 'Handles', '36', '7.95', 'Norland']];
  return screen(box('width: 30em', grid(rows, `padding: 0 0.25em; border: ${BORDER}`, (index) => (index ? '' : 'background: var(--panel); text-align: center'))), tabbed(rows));
}

function article() {
  const [menu, contents] = [['Installing', 'First steps', 'Configuration', 'Plugins', 'Deploying', 'Upgrading'], ['On this page', 'Options', 'Examples']];
  const prose = 'The server reads its options once, when it starts. To change one while it is running, edit the file and send it a hang-up signal.';
  const [code, points] = [['server:', '  port: 8443', '  workers: 4'], ['Unknown keys are an error.', 'Paths are relative to the file.']];
  return screen(box('display: flex; gap: 3em', box('line-height: 2', each(menu, '')),
    box('width: 32em', `<h1 style="margin: 0 0 0.5em">Configuration</h1><p>${prose}</p>`, mono(code, 'padding: 1em; border-radius: 6px; background: var(--panel)'),
      `<ul><li>${points.join('<li>')}</ul>`), box('font-size: 0.9em; line-height: 1.8', each(contents, ''))),
  menu, 'Configuration', prose, code, points.map((point) => `• ${point}`), contents);
}

function banner() {
  const texts = ['Ship faster', 'Deploy every branch in under a minute', 'Start for free'];
  return screen(windowOf(50, box('padding: 4em; text-align: center; color: #fff; background: linear-gradient(120deg, #52d, #d37 60%, #f83)',
    box('font-size: 5em; font-weight: 900', texts[0]), box('font-size: 1.4em; margin-bottom: 1.5em', texts[1]),
    box('display: inline-block; padding: 0.7em 2em; border-radius: 2em; background: #fff; color: #52d; font-weight: bold', texts[2]))), texts);
}

function board() {
  const lists = [['To do', 'Write the release notes', 'Update the screenshots', 'Check the licences'], ['In progress', 'Speed up the search', 'Translate the menus'],
    ['Done', 'Fix the login loop', 'Remove old flags', 'Add dark mode']];
  return screen(box('display: flex; gap: 1em; align-items: start', ...lists.map(([title, ...cards]) =>
    box('width: 15em; padding: 0.7em; border-radius: 8px; background: var(--panel)', `<b>${title}</b>`,
      each(cards, 'margin-top: 0.6em; padding: 0.7em; border-radius: 5px; background: var(--background); box-shadow: 0 1px 2px #0005')))), ...lists);
}

function members() {
  const rows = [['Member', 'Role', 'Last seen'], ['Priya Nair<br><small>priya@example.org</small>', 'Owner', 'Today'],
    ['Tom Becker<br><small>tom@example.org</small>', 'Developer', '3 days ago'], ['Mara Costa<br><small>mara@example.org</small>', 'Guest', 'Never']];
  return screen(box('width: 36em', grid(rows, 'padding: 0.7em 1em', (index) => (index ? '' : 'font-weight: bold'))),
    tabbed(rows).map((line) => line.replaceAll(/(<\/?\w+>)+/g, ' ').replace(' \t', '\t')));
}

export const APPS = Object.fromEntries([
  devTools, workbench, chat, bubbles, settings, dashboard, receipt, review, splitTerminal, wallpaper, spreadsheet, article, banner, board, members,
].map((make) => [make.name, make()]));
