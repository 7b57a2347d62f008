/** Screens that try page analysis: each is `{ html, text }`, with the text in the order in which it should be read. */
import { escaped } from '../corpus/look.js';

export const PYTHON = [
  'def first_gap(ranges):',
  '    for start, end in ranges:',
  '        if end < start:',
  '            return start',
  '',
  '    raise ValueError("no gap in the ranges")',
];

const PARAGRAPHS = [
  'The harbour office opens at seven, when the first ferry has left and the quay is still wet. A clerk writes down each ' +
    'boat that stayed the night, with its length and the name of its owner, and pins the list beside the door.',
  'Visitors pay by the metre. Those who arrive after dark leave the money in an envelope, and most of them are honest ' +
    'about the size of their boat, though few remember to count the ladder at the stern.',
  'In winter the moorings are lifted and the chains are laid out on the slipway to be checked link by link. The work ' +
    'takes three weeks if the weather holds, and a good deal longer if the crane is needed elsewhere.',
  'Nobody has found a better way to do it. A survey with cameras was tried once, but the water was too cloudy, and ' +
    'the divers spent more time cleaning their lenses than looking through them.',
];

export const ORDERS = [
  ['Customer', 'Region', 'Units', 'Total'],
  ['Marsh and Sons', 'North', '14', '2,310.50'],
  ['Quayside Stores', '', '7', '864.00'],
  ['Harper', 'South West', '', '95.25'],
  ['Fenwick Marine', 'East', '230', '41,775.80'],
];

export const TREE = [
  'project',
  '├── docs',
  '│   ├── setup.md',
  '│   └── usage.md',
  '├── source',
  '│   └── parser',
  '│       ├── reader.ts',
  '│       └── tokens.ts',
  '└── package.json',
];

export const BOXED = [
  '┌──────────┬─────────┐',
  '│ package  │ version │',
  '├──────────┼─────────┤',
  '│ express  │ 4.21.2  │',
  '│ fastify  │ 5.3.7   │',
  '└──────────┴─────────┘',
];

export const LISTING = [
  'NAME            READY   STATUS    RESTARTS   AGE',
  'gateway-7d9f    2/2     Running   4          36h',
  'search-58bc     2/3     Pending   27         45m',
  'mailer-c4e7     3/3     Running   2          9d',
];

export const TEST_RUN = [
  '❯ npm test',
  '  ✓ reads the tide table (12 ms)',
  '  ✗ rejects an empty range (3 ms)',
  '  ✓ keeps the order of boats (48 ms)',
  '',
  'Tests: 1 failed, 2 passed',
];

export const FILES = ['harbour.py', 'moorings.py', 'ranges.py', 'settings.json', 'tides.csv', 'weather.py'];
export const SHELL = ['$ pytest tests/test_ranges.py', 'collected 24 items', 'ValueError: no gap in the ranges'];
export const DIALOG = ['Save changes before closing?', 'Your edits will be lost otherwise.'];

const pre = (lines, style = '') => `<pre style="${style}">${escaped(lines.join('\n'))}</pre>`;
const paragraphs = (texts) => texts.map((text) => `<p>${text}</p>`).join('');

function table(rows, cellStyle, rowStyle = () => '') {
  const cell = (text, column) => `<td style="${cellStyle}; text-align: ${column > 1 ? 'right' : 'left'}">${text}</td>`;
  return `<table>${rows.map((row, index) => `<tr style="${rowStyle(index)}">${row.map(cell).join('')}</tr>`).join('')}</table>`;
}

/** Numbered lines with indent guides, a highlighted row and a selection. */
function editor(lines) {
  const guides = 'repeating-linear-gradient(90deg, #8884 0 1px, transparent 1px 4ch)';
  return lines
    .map((line, index) => {
      const [, indent, code] = /^( *)(.*)$/.exec(line);
      const shown = escaped(code).replace('end in', '<span style="background: #4080ff55">end in</span>');
      return `<pre style="display: flex; ${index === 2 ? 'background: #8882' : ''}"><span style="width: 4ch; margin-right: 21px;
      text-align: right; color: var(--dim)">${index + 8}</span><span style="background: ${guides}">${indent}</span><span>${shown}</span></pre>`;
    })
    .join('');
}

const button = (label, style) =>
  `<span style="display: inline-block; padding: 0.3em 1.2em; margin-left: 1em; ${style}">${label}</span>`;

function desktop(withDialog) {
  const dialog = `<div style="position: absolute; left: 9em; top: 13.5em; padding: 1.4em; border-radius: 8px; background: #f4f4f6;
    color: #222; box-shadow: 0 6px 24px #0008"><b>${DIALOG[0]}</b><br>${DIALOG[1]}<div style="margin-top: 1.2em; text-align: right">
    ${button('Cancel', 'border: 1px solid #999; border-radius: 1em')}${button('Save', 'background: #0a66d0; color: #fff; border-radius: 5px')}
    </div></div>`;
  return {
    html: `<div style="position: relative; display: grid; grid-template-columns: 13em 44em; margin: -14px">
      <div style="grid-column: span 2; padding: 0.3em; text-align: center; background: #3c3c44; color: #ddd">Harbour Editor</div>
      <div style="grid-row: span 2; padding: 0.6em 0; background: var(--panel)">
        ${FILES.map((file, index) => `<div style="padding: 0.1em 1.2em; ${index === 2 ? 'background: #094771; color: #fff' : ''}">${file}</div>`).join('')}</div>
      <div style="padding: 0.5em 0; height: 23em">${editor(PYTHON)}</div>
      <div style="padding: 1em; background: #10141c; color: #cfd6e0; border-top: 1px solid #555">${pre(SHELL)}</div>
      <div style="grid-column: span 2; padding: 0.2em 1em; background: #007acc; color: #fff">Branch main</div>
      ${withDialog ? dialog : ''}</div>`,
    text: [
      'Harbour Editor',
      ...FILES,
      ...PYTHON.map((line, index) => `${index + 8} ${line}`),
      ...SHELL,
      'Branch main',
      ...(withDialog ? [...DIALOG, 'Cancel Save'] : []),
    ].join('\n'),
  };
}

const ofTable = (html) => ({ html, text: ORDERS.map((row) => row.join('\t')).join('\n') });
const ofLines = (lines, style) => ({ html: pre(lines, style), text: lines.join('\n') });
export const PHOTO = `<svg width="220" height="130"><filter id="grain"><feTurbulence baseFrequency="0.05" numOctaves="4"/>
  <feColorMatrix values="2 0 0 0 -0.6 0 2 0 0 -0.6 0 0 2 0 -0.6 0 0 0 0 1"/></filter><rect width="220" height="130" filter="url(#grain)"/></svg>`;

export const WRAPPED = [
  ['Option', 'Meaning', 'Default'],
  ['retries', 'How often a failed request is sent again before giving up', 'three'],
  ['timeout', 'Seconds to wait', 'thirty'],
  ['cache', 'Whether answers are kept on disk between one run and the next', 'yes'],
];

export const SCREENS = {
  'python': ofLines(PYTHON),
  'editor': {
    html: `<div style="width: 36em">${editor(PYTHON)}</div>`,
    text: PYTHON.map((line, index) => `${index + 8} ${line}`).join('\n'),
  },
  'desktop': desktop(false),
  'dialog': desktop(true),
  'listing': ofLines(LISTING),
  'test-run': ofLines(TEST_RUN),
  'tree': ofLines(TREE, 'line-height: 1.15'),
  'boxed': ofLines(BOXED, 'line-height: 1.15'),
  'tight-lines': ofLines([...SHELL, ...PYTHON], 'line-height: 1.1'),
  'table-ruled': ofTable(table(ORDERS, 'padding: 0.2em 0.6em; border: 1px solid var(--dim)')),
  'table-open': ofTable(table(ORDERS, 'padding: 0.2em 1em')),
  'table-striped': ofTable(table(ORDERS, 'padding: 0.4em 1em', (row) => (row % 2 ? '' : 'background: var(--panel)'))),
  'table-wrapped': {
    html: table(WRAPPED, 'padding: 0.5em 0.8em; max-width: 15em; vertical-align: top; border: 1px solid var(--dim)'),
    text: WRAPPED.map((row) => row.join('\t')).join('\n'),
  },
  'three-columns': {
    html: `<h2>Notes from the harbour office, kept through one long and busy year</h2>
      <div style="width: 54em; columns: 3; column-gap: 1.5em; text-align: justify">${paragraphs(PARAGRAPHS)}</div>`,
    text: ['Notes from the harbour office, kept through one long and busy year', ...PARAGRAPHS].join('\n'),
  },
  'round-a-picture': {
    html: `<div style="width: 50em; columns: 2; column-gap: 2em">${paragraphs(PARAGRAPHS.slice(0, 1))}
      <div style="float: right; margin-left: 1em">${PHOTO}</div>${paragraphs(PARAGRAPHS.slice(1))}</div>`,
    text: PARAGRAPHS.join('\n'),
  },
  'marked': {
    html: `<p>Read the <u>deployment guide for paying projects</u> before you begin.</p>
      <p>The <mark>quarterly figures</mark> are kept in <span style="background: var(--panel); padding: 2px 5px; border-radius: 4px">reports</span> for now.</p>
      <pre><span style="background: #2a2; color: #000"> PASS </span> tests/ranges.test.js\n<span style="background: #c22; color: #fff"> FAIL </span> tests/tides.test.js</pre>`,
    text: [
      'Read the deployment guide for paying projects before you begin.',
      'The quarterly figures are kept in reports for now.',
      'PASS tests/ranges.test.js',
      'FAIL tests/tides.test.js',
    ].join('\n'),
  },
  'letter': {
    html: `<div style="width: 34em; padding: 3em"><h2>Harbour notes</h2>${paragraphs(PARAGRAPHS.slice(0, 2))}</div>`,
    text: ['Harbour notes', ...PARAGRAPHS.slice(0, 2)].join('\n'),
  },
};
